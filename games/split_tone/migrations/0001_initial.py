import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import games.split_tone.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("runs", "0002_change_sequence"),
    ]

    operations = [
        migrations.CreateModel(
            name="Experiment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "slug",
                    models.SlugField(
                        help_text="Its name in addresses, such as spring-2027.", unique=True
                    ),
                ),
                (
                    "timbre",
                    models.CharField(
                        choices=[("pluck", "pluck"), ("sine", "sine")],
                        default="pluck",
                        help_text="A pluck carries better on a phone’s speaker than a pure sine.",
                        max_length=8,
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "closes_at",
                    models.DateTimeField(
                        default=games.split_tone.models.default_closing,
                        help_text="In UTC. No answer is taken from then on.",
                    ),
                ),
                (
                    "audio_sha256",
                    models.CharField(max_length=64, verbose_name="SHA-256 of the recording"),
                ),
                (
                    "key_sha256",
                    models.CharField(max_length=64, verbose_name="SHA-256 of the key file"),
                ),
                ("generator", models.JSONField()),
                ("timing", models.JSONField()),
                ("calibration", models.JSONField()),
                ("rules", models.JSONField()),
                (
                    "state",
                    models.CharField(
                        choices=[("open", "Open"), ("revealed", "Revealed"), ("void", "Void")],
                        default="open",
                        max_length=8,
                    ),
                ),
                ("revealed_at", models.DateTimeField(blank=True, null=True)),
                ("void_cause", models.CharField(blank=True, max_length=200)),
                ("key_letters", models.CharField(blank=True, max_length=13)),
                ("results", models.JSONField(blank=True, null=True)),
                ("left_out", models.JSONField(blank=True, null=True)),
                ("all_scored", models.BooleanField(default=False)),
            ],
            options={
                "ordering": ["-created_at"],
            },
        ),
        migrations.CreateModel(
            name="Files",
            fields=[
                (
                    "experiment",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        serialize=False,
                        to="split_tone.experiment",
                    ),
                ),
                ("key_file", models.BinaryField()),
                ("audio", models.BinaryField()),
            ],
            options={
                "verbose_name_plural": "files",
            },
        ),
        migrations.CreateModel(
            name="Answer",
            fields=[
                ("stamp", models.CharField(max_length=64, primary_key=True, serialize=False)),
                (
                    "standing",
                    models.CharField(
                        choices=[
                            ("counted", "Counted"),
                            ("repeat", "Repeat"),
                            ("hidden", "Hidden"),
                            ("erased", "Erased"),
                        ],
                        default="counted",
                        help_text="Set by the reveal.",
                        max_length=8,
                    ),
                ),
                (
                    "run",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="split_tone_answer",
                        to="runs.run",
                    ),
                ),
                (
                    "experiment",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="answers",
                        to="split_tone.experiment",
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["experiment", "stamp"], name="split_tone_stamps")],
            },
        ),
    ]
