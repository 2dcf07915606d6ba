"""How one route is described."""

import inspect
from http import HTTPStatus
from typing import Any, Literal

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import ResolvedComponent
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema
from pydantic import BaseModel
from rest_framework.authentication import BaseAuthentication

from limen.runs import registry
from limen.runs.api.bodies import RunBody, SubmitBody
from limen.runs.api.schema.components import SCHEMAS, Components, Schema
from limen.runs.api.schema.errors import ProblemBody, error_responses
from limen.runs.api.submit import Submit
from limen.server.health import Health
from scoring.records import Record


class QueuedBody(Record):
    status: Literal["queued"]


class HealthBody(Record):
    status: Literal["ok"]


# For the views that don't describe themselves.
DESCRIPTIONS: dict[tuple[type, str], Any] = {
    (Submit, "POST"): extend_schema(
        request=SubmitBody,
        parameters=[
            OpenApiParameter("Retry-After", int, "header", True, "Seconds to wait.", response=[202])
        ],
        responses={
            201: OpenApiResponse(RunBody, "Scored and stored."),
            200: OpenApiResponse(RunBody, "This ticket and log were stored before."),
            202: OpenApiResponse(
                QueuedBody, "Queued. Send the same request again after `Retry-After`."
            ),
        },
    ),
    (Health, "GET"): extend_schema(responses=HealthBody),
}


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = BaseAuthentication
    match_subclasses = True
    name = "partnerKey"

    def get_security_definition(self, auto_schema: AutoSchema) -> Schema:
        return {"type": "http", "scheme": "bearer", "description": inspect.getdoc(self.target)}


class Route(AutoSchema):
    """The first paragraph of a method's docstring is its summary, and errors are added."""

    components: Components

    def _paragraphs(self) -> tuple[str, str]:
        first, _, rest = super().get_description().partition("\n\n")
        return " ".join(first.split()), rest

    def get_summary(self) -> str:
        return self._paragraphs()[0]

    def get_description(self) -> str:  # type: ignore[override]
        return self._paragraphs()[1]

    def resolve_serializer(self, serializer: Any, *args: Any, **kwargs: Any) -> ResolvedComponent:
        """drf-spectacular would take two pydantic models of one name for the same."""
        if not (isinstance(serializer, type) and issubclass(serializer, BaseModel)):
            return super().resolve_serializer(serializer, *args, **kwargs)
        name = self.components.add(serializer)["$ref"].removeprefix(SCHEMAS)
        schema = self.components.schemas[name]
        kind = ResolvedComponent.SCHEMA
        return ResolvedComponent(name, kind, schema, serializer)  # type: ignore[no-untyped-call]

    def get_tags(self) -> list[str]:
        return ["Playing"]

    def get_operation_id(self) -> str:
        path = self.path.removeprefix("/api/v1").replace("{", "by_")
        words = "".join(letter if letter.isalnum() else " " for letter in path).split()
        return "_".join([self.method.lower(), *words])

    def get_operation(self, *args: Any) -> Schema | None:
        operation = super().get_operation(*args)
        if operation is None:
            return None
        if not self.view.authentication_classes:
            operation.pop("security", None)
        for parameter in operation.get("parameters", []):
            if (parameter["in"], parameter["name"]) == ("path", "game"):
                parameter["schema"].setdefault("enum", list(registry.installed()))
        responses = operation["responses"]
        for status, response in responses.items():
            if not response["description"] and status.isdecimal():
                response["description"] = HTTPStatus(int(status)).phrase
        errors = error_responses(operation, self.method, self.components.add(ProblemBody))
        operation["responses"] = dict(sorted((errors | responses).items()))
        return operation
