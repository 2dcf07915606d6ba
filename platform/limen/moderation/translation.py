from modeltranslation.translator import TranslationOptions, register

from limen.moderation.models import Notice


@register(Notice)
class NoticeTranslation(TranslationOptions):
    fields = ("text",)
