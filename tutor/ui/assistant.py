"""A Model Context Protocol server: an assistant does the language, and the tutor supplies every figure."""

import asyncio
from collections.abc import Mapping
from typing import Any

import msgspec
from mcp import stdio_server, types
from mcp.server.lowlevel import Server

from tutor.dialogue.kinds import kinds_of
from tutor.errors import TutorError
from tutor.language.request.forms import schema_of
from tutor.language.request.names import topics
from tutor.language.words import Words
from tutor.model.domain import Domain
from tutor.storage.session import Session

NAMES = "names"
INSTRUCTIONS = (
    f"Each tool puts one request to a tutor that has solved a decision problem. Call `{NAMES}` first for the "
    "names that requests take. The calls make one conversation, so changes and suppositions last. Take every "
    "figure from a reply, and work none out yourself."
)


def serve(session: Session) -> None:
    domain = session.domain
    assert domain is not None
    tools, one_at_a_time = _tools(domain), asyncio.Lock()

    async def list_tools(*_: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=list(tools.values()))

    async def call_tool(_: object, call: types.CallToolRequestParams) -> types.CallToolResult:
        try:
            if call.name not in tools:
                raise TutorError(f"There is no tool '{call.name}'.")
            async with one_at_a_time:
                result = await asyncio.to_thread(_result, session, domain, call.name, call.arguments or {})
        except TutorError as error:
            return types.CallToolResult(content=[types.TextContent(text=str(error))], is_error=True)
        text = msgspec.json.encode(result).decode()
        return types.CallToolResult(
            content=[types.TextContent(text=text)], structured_content=msgspec.json.decode(text)
        )

    async def run() -> None:
        instructions = "\n\n".join([INSTRUCTIONS, domain.title, domain.about, *session.notes])
        server = Server(
            "mdp-tutor", instructions=instructions, on_list_tools=list_tools, on_call_tool=call_tool
        )
        async with stdio_server() as (reading, writing):
            await server.run(reading, writing, server.create_initialization_options())

    asyncio.run(run())


def _tools(domain: Domain) -> dict[str, types.Tool]:
    about = (
        "The names of this domain's actions, variables, values, situations and concepts, with their labels."
    )
    tools = [types.Tool(name=NAMES, description=about, input_schema={"type": "object"})]
    for kind, row in kinds_of(domain).items():
        if row.help and not kind.NEEDS_A_PERSON:
            schema = schema_of(kind)
            examples = "".join(f" For example: {each}" for each in row.examples[:1])
            description = schema.pop("description", row.help) + examples
            tools.append(types.Tool(name=schema.pop("title"), description=description, input_schema=schema))
    return {tool.name: tool for tool in tools}


def _result(session: Session, domain: Domain, tool: str, arguments: Mapping[str, object]) -> dict[str, Any]:
    if tool == NAMES:
        return _names(domain)
    if _names_a_file(arguments):
        raise TutorError("This server reads only the files named on its command line.")
    return session.ask({**arguments, "kind": tool}).as_dict()


def _names_a_file(value: object) -> bool:
    if isinstance(value, Mapping):
        return bool(value.get("path")) or any(map(_names_a_file, value.values()))
    return isinstance(value, list) and any(map(_names_a_file, value))


def _names(domain: Domain) -> dict[str, Any]:
    words = Words.of(domain)
    return {
        "actions": {name: words.action(at) for name, at in domain.action_at.items()},
        "variables": {
            variable.name: {"label": words.column(at)}
            | (
                {"range": [variable.low, variable.high]}
                if variable.kind == "range"
                else {"values": variable.values}
            )
            for at, variable in enumerate(domain.columns)
        },
        "situations": {name: each.about for name, each in domain.situations.items()},
        "concepts": [
            {"concept": topic, "label": words.label(topic)}
            for topic in topics(domain)
            if topic.name not in domain.action_at and topic.name not in domain.column_at
        ],
    }
