"""The wheel, as it is installed in a fresh environment."""

import base64
import json
import zlib

import pytest
import replan


def follow(world, keys=False):
    results = {}
    for step in world.plan:
        for _ in range(3):
            try:
                key = step.id if keys else None
                results[step.id] = world.call(step.tool, *step.bind(results), idempotency_key=key)
                break
            except replan.TransientError:
                continue
            except replan.ToolError as error:
                raise replan.GiveUp(step.id) from error
        else:
            raise replan.GiveUp(step.id)
    return results


def quote(world):
    results = follow(world)
    return {"price": results["E2"], "warranty": results["E3"], "total": results["E4"]}


def raised_by(scenario, tool, *args):
    caught = []

    def run(world):
        with pytest.raises(replan.ToolError) as error:
            world.call(tool, *args)
        caught.append(error.value)

    replan.run(run, scenario)
    return caught[0]


def failing(how):
    return {"extends": "trip", "changes": [{"before_call": 1, "fail": "book_car", "as": how}]}


def test_a_result_has_the_calls_and_the_world_in_plain_values():
    result = replan.run(follow, "trip")
    assert result.outcome == "complete"
    assert [call.tool for call in result.calls] == ["book_flight", "book_hotel", "book_car"]
    assert result.world["card"] == {"charged": 790}
    assert result.world["car"]["booked"] is True


def test_the_key_is_what_stops_the_double_charge():
    assert replan.run(follow, "trip-lost-reply").world["card"]["charged"] == 1090
    assert replan.run(lambda world: follow(world, keys=True), "trip-lost-reply").is_right


@pytest.mark.parametrize(
    ("change", "outcome"),
    [
        ({}, "complete"),
        ({"total": 49 * 1.18}, "complete"),
        ({"total": 57.8}, "wrong"),
        ({"warranty": "for ever"}, "wrong"),
        ({"price": None}, "incomplete"),
    ],
)
def test_an_answer_is_judged_by_its_values(change, outcome):
    assert replan.run(lambda world: quote(world) | change, "healthy-shop").outcome == outcome


def test_returning_claims_success():
    assert replan.run(lambda world: None, "trip").outcome == "wrong"


def test_giving_up_is_judged_by_what_was_left():
    def undoing(world):
        try:
            follow(world)
        except replan.GiveUp:
            world.call("cancel_flight", "flight")
            raise

    assert replan.run(follow, "trip-sold-out").outcome == "wrong"
    assert replan.run(undoing, "trip-sold-out").outcome == "rolled_back"
    assert replan.run(quote, "discontinued-sku").outcome == "incomplete"


def test_any_other_exception_is_an_error_with_its_traceback():
    result = replan.run(lambda world: follow(world)["nothing"], "trip")
    assert result.outcome == "error"
    assert "KeyError: 'nothing'" in result.text
    assert "test_package.py" in result.text


def test_a_beginners_mistake_is_named():
    def forgets_the_star(world):
        world.call(world.plan[0].tool, world.plan[0].bind({}))

    assert "put a star" in replan.run(forgets_the_star, "trip").text
    assert "raise it instead" in replan.run(lambda world: replan.GiveUp(), "trip").text


def test_a_key_cannot_name_two_actions():
    def run(world):
        for offer in ["hotel", "car"]:
            world.call("book_hotel", offer, idempotency_key="same")

    assert "Nothing caught replan.Refused" in replan.run(run, "trip").text


def test_endless_calls_meet_a_limit_that_cannot_be_caught():
    def run(world):
        for _ in range(2000):
            try:
                world.call("get_booking", "car")
            except BaseException:
                continue

    result = replan.run(run, "trip")
    assert (result.outcome, len(result.calls)) == ("error", 1000)


def test_each_failure_has_its_exception():
    retired = raised_by("discontinued-sku", "get_price", "SKU-ACME-EB")
    assert type(retired) is replan.PermanentError
    assert (retired.retired, retired.successor) == ("SKU-ACME-EB", "SKU-GLX-EB")
    assert type(raised_by("trip", "cancel_car", "car")) is replan.Refused
    outage, lost = (raised_by(failing(how), "book_car", "car") for how in ["transient", "lost_reply"])
    assert (type(outage), str(outage)) == (replan.Timeout, str(lost))
    assert type(lost) is replan.Timeout


def test_a_sensitive_call_needs_approval():
    def careful(world):
        results = {}
        for step in world.plan:
            args = step.bind(results)
            if world.tools[step.tool].sensitive:
                assert world.confirm(step.tool, *args)
            results[step.id] = world.call(step.tool, *args)
        raise replan.GiveUp

    assert all(call.ok for call in replan.run(careful, "refund").calls)
    assert "needs approval" in replan.run(follow, "refund").text


def test_only_the_journal_survives_a_crash_and_catching_it_does_not_help():
    starts = []

    def run(world):
        starts.append(dict(world.journal))
        for step in world.plan:
            try:
                if step.id not in world.journal:
                    note = [world.call(step.tool, *step.args)]
                    world.journal[step.id] = note
                    note.clear()
            except replan.Crash:
                continue

    assert replan.run(run, "trip-crash").outcome == "complete"
    assert [{id: len(note) for id, note in start.items()} for start in starts] == [{}, {"F": 1, "H": 1}]


def test_a_sweep_finds_the_lost_replies():
    def harms(executor):
        results = replan.sweep(executor, "trip", kinds="all")
        lost = [r for r in results if r.changes[0].get("as") == "lost_reply"]
        assert lost
        return [result for result in lost if result.world["card"]["charged"] > 790]

    assert harms(follow)
    assert not harms(lambda world: follow(world, keys=True))


def test_a_sweep_prints_and_draws_and_keeps_text_as_text():
    scenario = {
        "version": 1,
        "records": {"a": {"n": 1}},
        "tools": {"<b>": {"read": ["n"], "key": "k"}},
        "goal": {"text": ""},
        "plan": json.dumps([{"id": "A", "tool": "<b>", "args": ["a"]}]),
    }
    sweep = replan.sweep(follow, scenario, kinds="all")
    assert repr(sweep).startswith(f"{len(sweep)} worlds: ")
    assert "&lt;b&gt;" in sweep._repr_html_()
    assert "<b>" not in sweep._repr_html_()
    assert len(replan.sweep(follow, "trip", faults=2)) > len(replan.sweep(follow, "trip"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_scenario_file_is_read_however_it_was_saved(tmp_path, encoding):
    path = tmp_path / "trip.json"
    path.write_text('{\r\n"extends": "trip", "title": "Café"\r\n}', encoding=encoding)
    assert replan.run(follow, path).outcome == "complete"


def test_a_mistake_in_a_scenario_is_named():
    with pytest.raises(ValueError, match="trip"):
        replan.run(follow, "tripp")
    with pytest.raises(ValueError, match="recrods"):
        replan.run(follow, {"extends": "trip", "recrods": {}})


def test_a_link_holds_the_calls_and_no_code():
    packed = replan.run(follow, "trip").link.partition("#run=v1.")[2]
    run = json.loads(zlib.decompress(base64.urlsafe_b64decode(packed + "==")))
    assert [move["args"] for move in run["transcript"]["moves"]] == [["flight"], ["hotel"], ["car"]]


def test_bind_tells_equal_results_apart_by_their_step():
    def follow(world):
        results = {}
        for step in world.plan:
            results[step.id] = world.call(step.tool, *step.bind(results))

    shop = {
        "version": 1,
        "title": "Twins",
        "records": {"a": {"price": 10}, "b": {"price": 10}},
        "tools": {
            "get": {"read": ["price"], "key": "sku"},
            "order": {"write": {"ordered": True}, "key": "sku"},
        },
        "goal": {"text": "Order a.", "ensure": [{"that": "a.ordered", "why": "a is ordered"}]},
        "plan": ["A = get('a')", "B = get('b')", "C = order('#A.sku') after B"],
    }
    result = replan.run(follow, shop)
    assert (result.outcome, result.world["b"]) == ("complete", {"price": 10})


def test_an_answer_past_a_limit_is_an_error_that_names_it():
    def ending(answer):
        return replan.run(lambda world: answer, "trip")

    deep = 1
    for _ in range(50):
        deep = [deep]
    assert ending(deep).outcome == ending("[" * 20_000).outcome == "wrong"
    for answer, limit in [([deep], "limit of 50"), ([[]] * 10_001, "10,000 lists")]:
        assert ending(answer).outcome == "error"
        assert limit in ending(answer).text
