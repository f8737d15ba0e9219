import sys
from pathlib import Path

from mcp import Client, StdioServerParameters

import tutor


def server(*arguments):
    command = ["-m", "tutor", "mcp", *map(str, arguments)]
    return Client(StdioServerParameters(command=sys.executable, args=command, cwd=Path(__file__).parents[2]))


async def test_an_assistant_gets_the_tutor_s_figures_and_no_other_files(tmp_path):
    policy = tmp_path / "policy.csv"
    policy.write_text("secret")
    async with server("plant") as client:
        tools = {tool.name: tool for tool in (await client.list_tools()).tools}
        assert tools["set_state"].input_schema["properties"]["facts"]["type"] == "array"
        assert "kind" not in tools["options"].input_schema["properties"]
        assert not {"quit", "clarify", "quiz"} & tools.keys()
        names = (await client.call_tool("names", {})).structured_content
        assert "critical" in names["variables"]["pd"]["values"]

        changed = await client.call_tool("set_state", {"facts": [{"variable": "pd", "value": "critical"}]})
        assert changed.structured_content["changed"] is True
        options = (await client.call_tool("options", {})).structured_content
        expected = tutor.Conversation(tutor.load("plant"), {"pd": "critical"}).ask("options").as_dict()
        assert options["choices"] == expected["choices"]

        wrong = await client.call_tool("set_state", {"facts": [{"variable": "pressure", "value": "low"}]})
        assert wrong.is_error and "There is no variable 'pressure'" in wrong.content[0].text
        refused = await client.call_tool("evaluate", {"under": {"rule": "file", "path": str(policy)}})
        assert refused.is_error and "secret" not in refused.content[0].text


async def test_a_record_is_read_from_the_command_line(tmp_path):
    record = tmp_path / "record.csv"
    record.write_text("Term,Course,Grade\nFall 2025,CS 125,B\nFall 2025,MATH 220,F\n")
    async with server("degree", "--record", record) as client:
        assert not {"sheet", "other_programme"} & {tool.name for tool in (await client.list_tools()).tools}
        reply = (await client.call_tool("recommend", {})).structured_content
        assert reply["state"]["cs125"] is True and "take_math220" in reply["recommended"]
