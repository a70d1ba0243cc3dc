"""Made-up studies, laid out as the tools that researchers use would save them."""

import csv
import io
import random
import re
from typing import NamedTuple

_chance = random.Random(26)
NAMES = ["ana", "ben", "cy", "dee", "eli"]
PRESSES = ["".join(_chance.choices("LR", k=24)) for _ in NAMES]
PEOPLE = list(zip(NAMES, PRESSES, strict=True))
ANYONE = [(None, one) for one in PRESSES]
NUMBERED = [(str(number), one) for number, one in enumerate(PRESSES, start=1)]
FIRST_ALONE = ANYONE[:1]


class Case(NamedTuple):
    text: str
    options: str = ""  # without which it must be refused
    cause: str = ""  # what that refusal must name
    people: list = PEOPLE
    is_advised: bool = False


def trials(header, *lines, before="", after="", people=PEOPLE):
    """`lines` for each press, and `before` and `after` for each person."""
    chance, rows = random.Random(0), [header]
    for number, (name, presses) in enumerate(people, start=1):
        person = {"p": name, "i": number}
        rows += [before.format(**person)] * bool(before)
        for at, press in enumerate(presses):
            bit = int(press == "R")
            cells = person | {
                "n": at + 1,
                "b": at // 8 + 1,
                "t": at % 8 + 1,
                "r": press,
                "bit": bit,
            }
            cells |= {"key": "fj"[bit], "side": ("left", "right")[bit], "code": (70, 74)[bit]}
            cells |= {"coin": chance.randrange(2), "rt": chance.randrange(200, 900)}
            cells |= {
                "won": chance.choice(["win", "lose"]),
                "shown": f"{chance.getrandbits(8):08b}",
            }
            for line in lines:
                rows.append(line.format(row=len(rows), **cells))
        rows += [after.format(**person)] * bool(after)
    return "\n".join(rows) + "\n"


def wide(header, line, name="X{n}", cell="{bit}", words=("HEAD", "TAIL"), gap=",", more=()):
    """`header` and `line` have * where the presses go. `more` are further header rows."""

    def cells(presses):
        bits = enumerate((int(press == "R") for press in presses), start=1)
        return gap.join(cell.format(n=n, bit=bit, word=words[bit]) for n, bit in bits)

    rows = [
        row.replace("*", gap.join(each.format(n=n, z=n - 1) for n in range(1, 25)))
        for row, each in [(header, name), *more]
    ]
    for number, (person, presses) in enumerate(PEOPLE, start=1):
        rows.append(line.format(p=person, i=number).replace("*", cells(presses)))
    return "\n".join(filter(None, rows)) + "\n"


def whole(header, line):
    rows = (line.format(p=p, i=i, s=s) for i, (p, s) in enumerate(PEOPLE, start=1))
    return "\n".join([header, *rows]).lstrip() + "\n"


def resorted(text, by=None, backwards=False):
    """Sorted by a column as text, or shuffled."""
    header, *rows = csv.reader(io.StringIO(text))
    if by is None:
        random.Random(1).shuffle(rows)
    else:
        rows.sort(key=lambda row: row[header.index(by)])
    rows = rows[::-1] if backwards else rows
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows([header, *rows])
    return out.getvalue()


def twice(text):
    return text + text.partition("\n")[2]


def renumbered(text):
    header, *rows = text.splitlines()
    return "\n".join([f",{header}", *(f"{at},{row}" for at, row in enumerate(rows))])


NO_DIGITS = str.maketrans("", "", "0123456789")
PLAIN = trials("subject,trial,response", "{p},{n},{r}")
BLOCKS = trials("subject,block,trial,response", "{p},{b},{t},{r}")
OTREE = trials(
    "participant.id_in_session,participant.code,participant.label,player.id_in_group,"
    "player.choice,player.payoff,subsession.round_number,session.code",
    "{i},{p},,1,{r},{coin}.0,{n},s1",
)
PSYCHOPY = trials(
    "trials.thisRepN,trials.thisTrialN,trials.thisN,trials.thisIndex,key_resp.keys,key_resp.rt,"
    "participant,date,expName,frameRate,",
    "{b},{t},{n},{coin},{key},0.{rt},{p},2027-03-01_10h00.00,rng,59.9,",
    before=",,,,,,{p},2027-03-01_10h00.00,rng,59.9,",
)
QUALTRICS = "StartDate,EndDate,Status,Progress,ResponseId,*"
QUALTRICS_ROWS = [
    (
        "Start Date,End Date,Response Type,Progress,Response ID,*",
        '"Toss a coin,\nin your head - {n}"',
    ),
    ('"{""ImportId"":""startDate""}",b,c,d,e,*', '"{{""ImportId"":""QID{n}""}}"'),
]
ANSWERED = "2027-03-01 10:0{i}:00,2027-03-01 11:00:00,IP Address,100,R_{p},*"

CASES = {
    "jsPsych, keys and silent screens": Case(
        trials(
            "rt,stimulus,response,trial_type,trial_index,subject_id",
            "null,+,null,html-keyboard-response,{row},{p}",
            "{rt},<p>Choose</p>,{key},html-keyboard-response,{row},{p}",
        )
    ),
    "jsPsych, feedback clicks": Case(
        trials(
            "stimulus,response,trial_index,task,subject",
            "<p>Choose</p>,{bit},{row},choice,{p}",
            "<p>You {won}</p>,0,{row},feedback,{p}",
        ),
        "--where task=choice",
        "task",
        is_advised=True,
    ),
    "jsPsych, a rating after each choice": Case(
        trials(
            "response,trial_index,task,subject", "{bit},{row},pick,{p}", "{coin},{row},sure,{p}"
        ),
        "--where task=pick",
        "task",
    ),
    "jsPsych, no column for the task": Case(
        trials("stimulus,response,trial_index,subject", "Pick,{bit},{row},{p}", "Next,0,{row},{p}"),
        "--where stimulus=Pick",
        "stimulus",
    ),
    "jsPsych, one welcome click": Case(
        trials("stimulus,response,subject", "<p>Go</p>,{bit},{p}", before="<p>Welcome</p>,0,{p}"),
        "--where stimulus=<p>Go</p>",
        "stimulus",
        is_advised=True,
    ),
    "jsPsych, only the trials tagged": Case(
        trials("response,test_part,subject", "{bit},go,{p}", before="0,,{p}", after="0,,{p}"),
        "--where test_part=go",
        "test_part",
    ),
    "jsPsych 6, key codes": Case(
        trials("key_press,trial_type,subject", "{code},keyboard,{p}", before="32,instructions,{p}"),
        "--where trial_type=keyboard --alphabet 70,74",
        "trial_type",
        is_advised=True,
    ),
    "jsPsych, the choices made in a survey": Case(
        trials("response,trial_type,subject", "{bit},survey-multi-choice,{p}", "0,button,{p}"),
        "--where trial_type=survey-multi-choice",
        "trial_type",
    ),
    "jsPsych, a visit's id": Case(
        trials("run_id,trial_index,response", "{i},{n},{key}"),
        "--participant run_id",
        "run_id",
        NUMBERED,
        is_advised=True,
    ),
    "PsychoPy": Case(PSYCHOPY),
    "PsychoPy, sorted by key": Case(
        resorted(PSYCHOPY, "key_resp.keys"), "--order trials.thisN", "trials.thisn"
    ),
    "PsychoPy, a practice loop": Case(
        trials(
            "warm.thisN,trials.thisN,key_resp.keys,participant",
            ",{n},{key},{p}",
            before="0,,f,{p}\n1,,f,{p}",
        ),
        "--where warm.thisN=",
        "warm.thisn",
    ),
    "PsychoPy, two keyboards": Case(
        trials("key_resp.keys,key_resp_2.keys,participant", ",{key},{p}", before="space,,{p}"),
        "--response key_resp_2.keys",
        "key_resp.keys and key_resp_2.keys",
    ),
    "oTree, a row a round": Case(
        resorted(OTREE, "session.code"), "--response player.choice", "player.choice"
    ),
    "oTree, rounds sorted as text": Case(
        resorted(OTREE, "subsession.round_number"),
        "--response player.choice --order subsession.round_number",
        "player.choice",
    ),
    "oTree, wide": Case(
        wide(
            "participant.id_in_session,participant.code,participant._is_bot,*",
            "{i},{p},0,*",
            "mp.{n}.player.id_in_group,mp.{n}.player.choice,mp.{n}.player.payoff,mp.{n}.round",
            "1,{word},{bit}.0,{n}",
        )
    ),
    "oTree, wide with the opponent": Case(
        wide("participant.code,*", "{p},*", "g.{n}.p1_choice,g.{n}.p2_choice", "{bit},{word}"),
        "--columns g.1.p1_choice:g.24.p1_choice",
        "g.1.p2_choice",
    ),
    "Qualtrics": Case(
        wide(QUALTRICS, ANSWERED, "Q1_{n}", "{word}", more=QUALTRICS_ROWS), people=ANYONE
    ),
    "Qualtrics, looped and coded": Case(
        wide(QUALTRICS, ANSWERED, "{n}_Q5", "{word}", "12", more=QUALTRICS_ROWS),
        "--alphabet 1,2",
        "1, 2|'2'",
        ANYONE,
        is_advised=True,
    ),
    "Qualtrics, with a preview": Case(
        wide(QUALTRICS, ANSWERED, "Q1_{n}", more=QUALTRICS_ROWS)
        + "2027-03-02,2027-03-02,Survey Preview,100,R_x,0,0,0,0,0,1",
        "--where 'status=IP Address'",
        "status",
        ANYONE,
        is_advised=True,
    ),
    "Google Forms": Case(
        wide("Timestamp,*,pets", "3/1/2027 10:0{i}:00,*,{i}", "Toss [{n}]", "{word}"), people=ANYONE
    ),
    "Google Forms, one question again": Case(
        wide("Timestamp,*,Age", "3/1/2027,*,3{i}", "Heads or tails?", "{word}"), people=ANYONE
    ),
    "Google Forms, in German": Case(
        wide("Zeit,*,Haustiere", "1.3.2027,*,{i}", "Wurf {n}", "{word}", ("Kopf", "Zahl")),
        "--alphabet kopf,zahl",
        "KOPF|ZAHL",
        ANYONE,
        is_advised=True,
    ),
    "Google Forms, with a questionnaire": Case(
        wide("Timestamp,*,q1,q2,q3,q4,q5", "3/1/2027,*,{i},2,5,1,4", "Toss {n}"),
        "--columns 2:25",
        "q1 to q5",
        ANYONE,
    ),
    "Google Forms, typed beside a questionnaire": Case(
        whole("Timestamp,Flips,q1,q2,q3,q4,q5", "3/1/2027,{s},{i},2,5,1,4"),
        "--response flips",
        "flips and q1",
        ANYONE,
    ),
    "Google Forms, answered twice": Case(
        twice(whole("Timestamp,Email Address,Sequence", "3/1/2027,{p},{s}")),
        "--participant 'email address'",
        "email address",
        PEOPLE * 2,
        is_advised=True,
    ),
    "MATLAB, save -ascii": Case(wide("", "   *", cell="{bit:.7e}", gap="   "), people=ANYONE),
    "MATLAB, tabs": Case(wide("", "*\t", cell="{bit:.16e}", gap="\t"), people=ANYONE),
    "MATLAB, numbered rows": Case(
        wide("", "{i},*"), "--participant 1 --columns 2:25", "no header", NUMBERED
    ),
    "MATLAB, numbered rows of floats": Case(
        wide("", " {i:.7e} *", cell="{bit:.7e}", gap=" "), "--columns 2:25", "no header", ANYONE
    ),
    "MATLAB, a trial a row": Case(
        trials("", "{i},{n},{bit}"), "--participant 1 --response 3", "no header", NUMBERED
    ),
    "MATLAB, a person a column": Case(
        "\n".join(map(",".join, zip(*PRESSES, strict=True))),
        "--response 1",
        "no header",
        FIRST_ALONE,
    ),
    "MATLAB, writetable": Case(wide("*", "*", "Var{n}"), people=ANYONE),
    "no header, names first": Case(whole("", "{p},{s}"), "--participant 1 --response 2", "header"),
    "no header, wide": Case(
        wide("", "{p},*", cell="{word}"), "--participant 1 --columns 2:25", "header"
    ),
    "no header, a word like a name": Case(
        trials("", "{p},choice,{key}"), "--participant 1 --response 3", "header"
    ),
    "NumPy, savetxt": Case(wide("# tosses", "*", cell="{bit:.18e}", gap=" "), people=ANYONE),
    "R, write.csv": Case(trials('"","subject","trial","resp"', '"{row}","{p}",{n},"{side}"')),
    "R, write.table": Case(trials('"subject" "resp"', '"{row}" "{p}" {bit}')),
    "R, a matrix": Case(wide('"",*', '"{i}",*', '"V{n}"'), people=ANYONE),
    "R, a matrix on its side": Case(
        "V1,V2,V3,V4,V5\n" + "\n".join(map(",".join, zip(*PRESSES, strict=True))),
        "--response V1",
        "transpose",
        FIRST_ALONE,
    ),
    "R, melted": Case(
        resorted(trials("id,variable,response", "{p},X{n},{r}"), "variable"),
        "--order variable",
        "variable",
    ),
    "pandas, with its index": Case(wide(",*", "{i},*", "{z}"), people=ANYONE),
    "pandas, without its index": Case(wide("*", "*", "{z}"), people=ANYONE),
    "pandas, sorted with only the index left": Case(
        resorted(renumbered(trials("subject,response", "{p},{bit}.0")), "response"),
        "--order 1",
        "order",
    ),
    "pandas, sorted and numbered again": Case(
        renumbered(resorted(PLAIN, "response")), "--order trial", "trial", is_advised=True
    ),
    "sorted by response": Case(
        resorted(PLAIN, "response"), "--order trial", "trial", is_advised=True
    ),
    "shuffled": Case(resorted(PLAIN), "--order trial", "trial", is_advised=True),
    "shuffled, with times": Case(
        resorted(trials("id,timestamp,key", "{p},2027-03-01T10:00:{n:02},{key}")),
        "--order timestamp",
        "timestamp",
        is_advised=True,
    ),
    "sorted, with a count in German": Case(
        resorted(trials("vp,durchgang,key", "{p},{n},{key}"), "key"),
        "--order durchgang",
        "durchgang",
    ),
    "people taking turns": Case(resorted(trials("id,round,key", "{p},{n:02},{key}"), "round")),
    "blocks": Case(BLOCKS),
    "blocks, shuffled": Case(
        resorted(BLOCKS),
        "--by block --order trial",
        "trial",
        [(name, one[at : at + 8]) for name, one in PEOPLE for at in (0, 8, 16)],
    ),
    "columns that change by chance": Case(
        trials("subject,outcome,side,correct,opponent,key", "{p},{won},{side},{coin},{coin},{key}")
    ),
    "a rare slow answer": Case(
        trials("subject,slow,key", "{p},{n},{key}").replace(",7,", ",True,").translate(NO_DIGITS)
    ),
    "practice first": Case(
        trials("subject,phase,key", "{p},main,{key}", before="{p},practice,f\n{p},practice,j"),
        "--where phase=main",
        "phase",
        is_advised=True,
    ),
    "practice, flagged": Case(
        trials("subject,is_practice,trial,key", "{p},0,{n},{key}", before="{p},1,0,f"),
        "--where is_practice=0",
        "is_practice",
    ),
    "the machine's moves too": Case(
        trials("subject,round,agent,choice", "{p},{n},human,{bit}", "{p},{n},computer,{coin}"),
        "--where agent=human",
        "agent",
    ),
    "a hand that changes by design": Case(
        re.sub(",([12]),", ",weak,", trials("id,hand,key", "{p},{b},{key}")).replace(
            ",3,", ",strong,"
        ),
        "--where hand=*",
        "hand",
    ),
    "people under an unknown name": Case(
        trials("kind_nr,key", "{i},{key}"), "--participant kind_nr", "kind_nr", NUMBERED
    ),
    "a row's id beside a user": Case(
        trials("id,user_id,choice", "{row},{p},{r}"), "--participant user_id", "id and user_id"
    ),
    "a row's id beside a nickname": Case(
        renumbered(twice(whole("nickname,sequence", "{p},{s}"))).replace(",", "id,", 1),
        "--participant nickname",
        "id and nickname",
        PEOPLE * 2,
    ),
    "an id and a name that agree": Case(
        whole("username,id,sequence", "{p},{i},{s}"), people=NUMBERED
    ),
    "a sequence and its length": Case(whole("participant,presses,sequence", "{p},24,{s}")),
    "jsPsych, screens that differ only in their words": Case(
        trials(
            "trial_index,stimulus,response,subject",
            "{row},<p>Round {n}</p>,{bit},{p}",
            "{row},<p>You took {rt} ms</p>,0,{p}",
        ),
        "--where stimulus=*Round*",
        "stimulus",
    ),
    "jsPsych, screens with no words": Case(
        trials("trial_index,stimulus,response,subject", "{row},?,{bit},{p}", "{row},+,0,{p}"),
        "--where stimulus=?",
        "stimulus",
    ),
    "jsPsych, a first click with no opponent": Case(
        trials("trial_index,computer,response,subject", "{n},{coin},{bit},{p}", before="0,,0,{p}"),
        "--where computer!=",
        "computer",
    ),
    "jsPsych 6, keys and buttons": Case(
        trials("key_press,button_pressed,subject", ",{bit},{p}", before="f,,{p}\nj,,{p}"),
        "--response button_pressed",
        "key_press and button_pressed",
    ),
    "Gorilla": Case(
        trials(
            "Event Index,Participant Public ID,Trial Number,Screen Name,Zone Type,Response",
            "{row},{p},{n},Screen 1,response_keyboard_single,{side}",
            "{row},{p},{n},Screen 2,fixation,",
            before="0,{p},BEGIN TASK,,,",
        )
        + "END OF FILE"
    ),
    "Gorilla, a click to go on": Case(
        trials(
            "Participant Public ID,Trial Number,Response Type,Response",
            "{p},{n},response,{side}",
            "{p},{n},continue,left",
        ),
        "--where 'response type=response'",
        "response type",
        is_advised=True,
    ),
    "Inquisit, a practice block": Case(
        trials("subject,blockcode,trialnum,response", "{p},test,{n},{key}", before="{p},prac,1,f"),
        "--where blockcode=test",
        "blockcode",
        is_advised=True,
    ),
    "Microsoft Forms, the first toss has no number": Case(
        wide("ID,Email,*", "{i},anonymous,*", "Toss{n}", "{word}").replace("Toss1,", "Toss,"),
        "--columns 3:26",
        "toss and toss2",
        NUMBERED,
    ),
    "a slip in one column's name": Case(
        wide("id,*", "{p},*", "Toss {n}").replace("Toss 7,", "Tos 7,"), "--columns 2:25", "tos 7"
    ),
    "a survey, a question a row": Case(
        trials("subject,question,answer", "{p},toss{n},{bit}", after="{p},gender,1"),
        "--where question=toss*",
        "question",
    ),
    "the right answer beside a guess": Case(
        trials("subject,answer,guess", "{p},{coin},{bit}"), "--response guess", "answer and guess"
    ),
    "an opponent and a rating beside the choice": Case(
        trials("subject,trial,choice,computer_choice,rating", "{p},{n},{r},{coin},{rt}")
    ),
    "sorted, with times under an unknown name": Case(
        resorted(trials("subject,t,key", "{p},{n}.5,{key}"), "key"), "--order t", "sorted"
    ),
    "blocks, sorted by trial": Case(
        resorted(BLOCKS, "trial"),
        "--by block",
        "trial",
        [(name, one[at : at + 8]) for name, one in PEOPLE for at in (0, 8, 16)],
    ),
    "MATLAB, ten people in columns": Case(
        "\n".join(map(",".join, zip(*PRESSES * 2, strict=True))),
        "--response 1",
        "no header",
        FIRST_ALONE,
    ),
    "R, write.table with names": Case(wide("*", '"{p}" *', '"V{n}"', gap=" "), people=ANYONE),
    "a shown sequence": Case(
        trials("subject,sequence,key_press", "{p},{shown},{key}"),
        "--response key_press",
        "sequence and key_press",
    ),
    "a shown sequence, judged in words": Case(
        trials("subject,sequence,judgment", "{p},{shown},{side}"),
        "--response judgment",
        "sequence and judgment",
    ),
    "a shown sequence, and an estimate": Case(
        trials("subject,sequence,estimate", "{p},{shown},{bit}"), "--response estimate", "estimate"
    ),
    "jsPsych, screens whose words vary": Case(
        trials(
            "stimulus,response,trial_index,subject",
            "img/{side}.png,{bit},{row},{p}",
            "<p>You {won}</p>,0,{row},{p}",
        ),
        "--where stimulus=img*",
        "stimulus",
    ),
    "jsPsych, clicks at no fixed place": Case(
        re.sub(
            r"(?m)^(go,.,(\w+),[2-4]..)$",
            r"\1\ncatch,0,\2,9",
            trials("label,response,subject,rt", "go,{bit},{p},{rt}"),
        ),
        "--where label=go",
        "label",
    ),
    "jsPsych, the allowed keys": Case(
        trials("subject,choices,selected", '{p},"[""f"",""j""]",{key}'),
        "--response selected",
        "no column is named",
    ),
    "two conditions in each trial": Case(
        trials("subject,condition,response", "{p},choice,{bit}", "{p},confidence,{coin}"),
        "--where condition=choice",
        "condition",
    ),
    "numbered trials with a stimulus": Case(
        trials("subject,trial,stimulus,key", "{p},{n},you {won},{key}")
    ),
    "taps among thought probes": Case(
        trials("subj,trial,stimulus,response", "{p},{n},tap,{key}", after="{p},24,probe1,3"),
        "--where stimulus=tap",
        "stimulus",
        is_advised=True,
    ),
    "feedback as a condition": Case(
        whole("participant,condition,sequence", "{p},control,{s}").replace("control", "feedback", 2)
    ),
    "an event's code": Case(
        trials("code,response", "7,{bit}", "8,{coin}", people=PEOPLE[:1]),
        "--where code=7",
        "code",
        FIRST_ALONE,
    ),
    "a quiz after the game": Case(
        trials("subject,phase,trial,response", "{p},game,{n},{bit}", after="{p},quiz,25,1"),
        "--where phase=game",
        "phase",
    ),
    "several presses in a trial": Case(
        trials("subject,trial,key", "{p},{b},{key}"), "--where trial=*", "the same trial"
    ),
    "no header, a time beside each press": Case(
        trials("", "{bit} 0.{rt}", people=PEOPLE[:1]), "--response 1", "no header", FIRST_ALONE
    ),
    "PsychoPy, a mouse after a key": Case(
        trials("key_resp.keys,mouse.clicked_name,participant", ",{side},{p}", before="f,,{p}"),
        "--response mouse.clicked_name",
        "mouse.clicked_name",
    ),
    "PsychoPy, sorted by time taken": Case(
        resorted(trials("key_resp.started,key_resp.keys,rt,id", "{n}.{rt},{key},{rt},{p}"), "rt"),
        "--order key_resp.started",
        "key_resp.started",
        is_advised=True,
    ),
    "newest first": Case(
        resorted(trials("id,sent,key", "{p},{n}{rt},{key}"), "id", backwards=True),
        "--order sent",
        "sent",
    ),
    "a row's id beside any name": Case(
        renumbered(twice(whole("kid,sequence", "{p},{s}"))).replace(",", "id,", 1),
        "--participant kid",
        "id and kid",
        PEOPLE * 2,
    ),
    "a school subject": Case(
        whole("student,subject,sequence", "{p},maths,{s}"), "--participant student", "student"
    ),
    "a survey, a sequence among its answers": Case(
        whole("id,question,answer", "{p},flips,{s}") + "ana,female,1",
        "--where question=flips",
        "question",
    ),
    "wide, with the computer's moves": Case(
        wide("id,*", "{p},*", "computer_{n},pick_{n}", "{word},{bit}")
    ),
    "wide, renamed near its end": Case(
        wide("id,*", "{p},*", "Toss {n}").replace("Toss 24", "Flip 24"), "--columns 2:25", "flip 24"
    ),
    "MATLAB, ids last": Case(
        wide("", "*,{i}"), "--participant 25 --columns 1:24", "no header", NUMBERED
    ),
    "R, ten people in columns": Case(
        ",".join(f"V{n}" for n in range(1, 11))
        + "".join(f"\n{','.join(row)}" for row in zip(*PRESSES * 2, strict=True)),
        "--response V1",
        "transpose",
        FIRST_ALONE,
    ),
}
