import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="BlockedName",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                ("key", models.CharField(editable=False, max_length=200, unique=True)),
                (
                    "blocked_at",
                    models.DateTimeField(default=django.utils.timezone.now, editable=False),
                ),
            ],
            options={
                "default_permissions": ["view", "add", "delete"],
            },
        ),
        migrations.CreateModel(
            name="GameSwitch",
            fields=[
                ("game", models.CharField(max_length=40, primary_key=True, serialize=False)),
                ("is_on", models.BooleanField(default=True)),
            ],
            options={
                "verbose_name": "game",
                "default_permissions": ["change"],
            },
        ),
        migrations.CreateModel(
            name="Run",
            fields=[
                ("id", models.UUIDField(editable=False, primary_key=True, serialize=False)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("visible", "Visible"),
                            ("hidden", "Hidden"),
                            ("erased", "Erased"),
                        ],
                        default="visible",
                        max_length=8,
                    ),
                ),
                ("change_number", models.BigIntegerField(unique=True)),
                ("created_at", models.DateTimeField(help_text="When the log was received.")),
                ("game", models.CharField(blank=True, max_length=40)),
                ("rules_version", models.PositiveSmallIntegerField(default=0)),
                ("mode", models.CharField(blank=True, max_length=20)),
                ("difficulty", models.CharField(blank=True, max_length=20)),
                ("language", models.CharField(blank=True, max_length=20)),
                ("seed", models.BigIntegerField(default=0)),
                ("terms", models.JSONField(default=dict)),
                ("secret", models.CharField(blank=True, max_length=64)),
                ("partner", models.CharField(blank=True, max_length=50)),
                ("ref", models.CharField(blank=True, max_length=200)),
                (
                    "duration_s",
                    models.FloatField(default=0, help_text="From the ticket to the log."),
                ),
                ("log", models.JSONField(default=dict)),
                ("log_hash", models.CharField(blank=True, max_length=64)),
                ("name", models.CharField(blank=True, max_length=200)),
                ("name_key", models.CharField(blank=True, editable=False, max_length=200)),
                ("visitor_id", models.CharField(blank=True, max_length=128)),
                ("client", models.JSONField(default=dict)),
                ("address_hash", models.CharField(blank=True, max_length=32)),
                ("result", models.JSONField(default=dict)),
                ("flags", models.PositiveSmallIntegerField(default=0)),
            ],
            options={
                "permissions": [
                    ("hide_run", "Can hide and restore runs"),
                    ("erase_run", "Can erase runs"),
                ],
                "default_permissions": ["view"],
                "indexes": [
                    models.Index(fields=["address_hash", "created_at"], name="run_address"),
                    models.Index(fields=["partner", "change_number"], name="run_partner_feed"),
                    models.Index(
                        condition=models.Q(("partner", ""), _negated=True),
                        fields=["partner", "created_at", "id"],
                        name="run_partner",
                    ),
                    models.Index(
                        condition=models.Q(("ref", ""), _negated=True),
                        fields=["partner", "ref"],
                        name="run_ref",
                    ),
                    models.Index(
                        condition=models.Q(("status", "visible"), _negated=True),
                        fields=["change_number"],
                        name="run_removed",
                    ),
                    models.Index(
                        fields=[
                            "created_at",
                            "id",
                            "game",
                            "flags",
                            "status",
                            "language",
                            "partner",
                            "name_key",
                            "ref",
                            "visitor_id",
                        ],
                        name="run_finder",
                    ),
                ],
            },
        ),
    ]
