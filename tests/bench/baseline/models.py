from django.db import models


class Body(models.Model):
    content = models.JSONField()

    def __str__(self):
        return str(self.pk)
