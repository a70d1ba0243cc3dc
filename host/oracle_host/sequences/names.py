"""The column names that researchers usually choose. Case, spaces and punctuation do not count."""

import re
from collections import defaultdict
from collections.abc import Sequence

_ID = "(id|n|nr|no|num|number|code|name|label)?"
RESPONSE = re.compile(
    "(response|resp|choice|answer|key|button|digit|number)s?|seq|keypress(es)?|response(key|value)"
    "|keypressed|keyresp[0-9]*keys|respkeys|sequence|presses"
)
# Never read unasked, but they are rivals of the column that would be.
OTHER_RESPONSE = re.compile(
    ".*(response|resp|choice|answer|keys|pressed|decision|clickedname)|guess|said|typed|move|pick"
    "|action|selected|selection|press|bet|reply|flip|toss"
)
JUDGMENT = re.compile(  # of a sequence that was shown
    ".*(judge?ment|rating|random(ness)?|estimate|prob(ability)?|confidence|verdict|next)"
)
NOT_THEIRS = re.compile(
    ".*(corr|computer|cpu|machine|model|opp|other|partner|prev|last|predict|target|history).*"
)
SHOWN = re.compile("(stim|computer|cpu|machine|opponent).*")
OUTCOME = re.compile(
    "(.*[^a-z])?(rt|time|corr(ect)?|acc(uracy)?|outcome|payoff|reward|score|points|won|win(ner)?"
    "|result|feedback|thisindex)([^a-z].*)?"
)
PARTICIPANT = re.compile(
    f"(participant|subject|subj|sub|person|worker|ppn?|vp|pid|pno|prolificp?){_ID}"
    "|participant(public|private)id"
)
PERHAPS_PARTICIPANT = re.compile("id|name|player(id)?")
# Never read unasked, but they are rivals of the column that would be.
OTHER_PERSON = re.compile(
    "(user|student|respondent|child|pupil|patient|volunteer|author|account|login|mturk|animal"
    f"|learner|rater|judge|observer|ppt|nick){_ID}|tester|proband|teilnehmer|u?uid|sid"
    "|(run|session)id|(your|first|last|full|sur|vor|player)name|.*email(address)?|(player)?code"
    "|who|initials|alias|handle"
)
GROUP = re.compile(
    ".*(group|cond|treat|sex|gender|age|class|hand|type|task|site|school|country|source|note).*"
)
ORDER = re.compile(
    "(.*trial|.*(?<!g)round|period|step|turn)s?(index|idx|id|n|nr|no|num|number|count)?"
    "|.*this(trial|rep)?n"
)
TIME = re.compile("index|onset|timestamp|timeelapsed|date(time)?|createdat|.*resp[0-9]*started")
BLOCK = re.compile(f"(block|run|session|condition|phase)(type|{_ID})")
KIND = re.compile(
    ".*(task|phase|stage|screen|event|practice|training|(trial|zone|row)(type|kind|part))(name|type)?"
    "|type|kind|part|sender|routine|display|trial|page|question(key|id|name)?"
)
# In a cell, these mark a row that is not part of the task.
PRACTICE = re.compile(r"(?i)instruct|practi[cs]|\bprac\b|warm.?up|(ue|ü)bung")
ASIDE = re.compile(
    rf"{PRACTICE.pattern}|welcome|consent|training|preview|feedback|fixation|survey|debrief|probe"
    r"|demograph|continue|tutorial|questionnaire|\b(demo|example|break|pause|rest|intro|thanks?)\b"
)
# In a cell, these say nothing about its row's kind.
PLAIN = re.compile("[^A-Z]*0[^A-Z]*|[A-Z]|TRUE|FALSE|YES|NO|W[IO]N|LOS[EST]|(IN)?CORRECT")
STATUS = re.compile("status|distributionchannel")  # in which Qualtrics marks its previews
_SHORTEST_SERIES = 5


def column_names(cells: Sequence[str]) -> list[str]:
    return [cell.strip("\ufeff#'\" ").lower() for cell in cells]


def called(usual: re.Pattern[str], names: Sequence[str]) -> list[int]:
    bare = (re.sub(r"[\s._-]", "", name[:100]) for name in names)
    return [at for at, name in enumerate(bare) if usual.fullmatch(name)]


def series(names: Sequence[str]) -> dict[str, list[int]]:
    """Columns such as X1, X2, X3: for each name without its number, their places by number."""
    numbers: dict[str, dict[int, int]] = defaultdict(dict)
    for at, name in enumerate(names):
        for number in re.finditer("[0-9]{1,6}", name[:200]):
            numbers[name[: number.start()] + name[number.end() :]][at] = int(number[0])
    for at, name in enumerate(names):
        # R and pandas rename a repeated column: pick, pick.1, pick.2.
        if name and min(numbers.get(f"{name}.", {}).values(), default=0) == 1:
            numbers[f"{name}."][at] = 0
        if name:  # a form repeats its question
            numbers[f"{name} again"][at] = at
    return {
        stem: sorted(places, key=places.__getitem__)
        for stem, places in numbers.items()
        if len(set(places.values())) == len(places) >= _SHORTEST_SERIES
    }
