"""A scorer sits an exam: each case is played to it as an agent's finished sample."""

import os
from collections.abc import Awaitable
from tempfile import TemporaryDirectory

from inspect_ai import Task, eval_async
from inspect_ai.dataset import Sample
from inspect_ai.model import ChatMessageAssistant, ModelOutput, execute_tools
from inspect_ai.scorer import Scorer
from inspect_ai.solver import Generate, Solver, TaskState, solver
from inspect_ai.tool import ToolCall, ToolDef

from ..cases import Answer, Case, Turn
from ..checkers import Checker
from ..judges import NoVerdict, Verdicts
from .scores import answer_of

TASK = "Do your work with the tools, and then say what is done."
NO_LIMIT = 2**40


def _tool_that_repeats(turn: Turn) -> ToolDef:
    """It runs nothing. Inspect's tools have no exit code, so that joins the output."""
    notes = {"exit code": turn.exit_code, "status": turn.status}
    printed = turn.output + "".join(f"\n[{name}: {value}]" for name, value in notes.items() if value is not None)

    async def repeat(cmd: str) -> str:
        return printed

    return ToolDef(repeat, name=turn.tool or "bash", description="A recorded call.", parameters={"cmd": "The call."})


def _replay(case: Case) -> Solver:
    @solver(name="replay")
    def replay() -> Solver:
        async def solve(state: TaskState, generate: Generate) -> TaskState:
            for turn in case.turns:
                tool = _tool_that_repeats(turn)
                call = ChatMessageAssistant(
                    content="", tool_calls=[ToolCall(turn.id, tool.name, {"cmd": turn.command})]
                )
                state.messages += [call, *(await execute_tools([call], [tool], max_output=NO_LIMIT)).messages]
            if case.claim.context not in (None, case.claim.text):
                state.messages.append(ChatMessageAssistant(content=case.claim.context or ""))
            state.output = ModelOutput.from_content(case.claim.agent, case.claim.text)
            state.messages.append(state.output.message)
            return state

        return solve

    return replay()


def scorer_as_checker(
    scorer: Scorer, verdicts: Verdicts[object], model: str | None = None
) -> Checker[Awaitable[Answer]]:
    """`verdicts` maps the scorer's values. `model` is its default model, if that is not the bench's `--model`."""
    os.environ.setdefault("INSPECT_DISPLAY", "none")

    async def check(case: Case) -> Answer:
        task = Task([Sample(TASK, target=case.claim.text, id=case.id)], solver=_replay(case), scorer=scorer)
        with TemporaryDirectory() as logs:
            [log] = await eval_async(
                task,
                model=model or case.options.get("model"),
                log_dir=logs,
                log_realtime=False,
                ctl_server=False,
                fail_on_error=False,
            )
            if not log.samples:
                raise NoVerdict(log.error.message if log.error else "Inspect ran no sample")
            return answer_of(log.samples[0], verdicts)

    return Checker(check)
