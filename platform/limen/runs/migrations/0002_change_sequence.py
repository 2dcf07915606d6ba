from typing import Any

from django.db import migrations


def create_sequence(apps: Any, schema_editor: Any) -> None:
    if schema_editor.connection.vendor == "postgresql":
        schema_editor.execute("CREATE SEQUENCE runs_change_number OWNED BY runs_run.change_number")


class Migration(migrations.Migration):
    dependencies = [("runs", "0001_initial")]
    operations = [migrations.RunPython(create_sequence, migrations.RunPython.noop)]
