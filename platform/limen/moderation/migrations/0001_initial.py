from django.db import migrations, models

# As modeltranslation spells them in a column's name.
CODES = """
en zh_hans zh_hant hi es ar fr bn pt ru ur ind de ja mr te tr ta vi ko fa ha sw jv it pa gu th
kn am ml or my pl uk su yo uz ig ne ro nl sd ps ms fil om az ku si km so as ceb mg zu el cs hu
sv kk rw xh af he bg sr hr bs sk da fi nb sq hy ka lt lv et sl mk be ca gl eu is ga cy mt lo mn
tg ky tk tt ug ht sn ny lb
"""


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Notice",
            fields=[
                (
                    "place",
                    models.CharField(
                        help_text="A slug, or `privacy`.",
                        max_length=40,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("text", models.TextField(blank=True)),
                *(
                    (f"text_{code}", models.TextField(blank=True, null=True))
                    for code in CODES.split()
                ),
            ],
            options={
                "default_permissions": ["change"],
            },
        ),
    ]
