"""English words that have no value of their own. `a (b|c) [d]` is "a b", "a c d" and so on."""

# Each is written out before anything else is read.
SHORT = {
    "do not": "don't | dont",
    "does not": "doesn't | doesnt",
    "did not": "didn't | didnt",
    "have not": "haven't",
    "cannot": "can't | can not",
    "is not": "isn't | isnt",
    "are not": "aren't",
    "was not": "wasn't",
    "it is": "it 's",
    "there is": "there 's",
    "that is": "that 's",
    "you have": "you 've | i have",
    "you are": "you 're",
    "your": "my",
    "value of": "number (on|printed on)",
    "it": "he | she | him",
    "its": "his",
    "their": "his or her",
    "no cards in": "nothing in",
    "any card in": "anything in",
    "and": "&",
    "without": "w / o",
    "with": "w /",
    "color": "colored",
    "adjacent": "adj [.]",
    "opponent": "opp [.]",
    "opponents": "opps [.]",
    "each": "ea [.]",
    "maximum": "max [.]",
    "points": "pts | pt | point | vp | vps | victory (point|points)",
    "value": "val",
    "face up": "faceup",
    "face down": "facedown",
    "leftmost": "left most",
    "rightmost": "right most",
    "anyone": "anybody",
    "everyone": "everybody",
    "someone": "somebody",
    "nobody": "no one",
}

KINDS = {
    # No kind: these can be left out anywhere.
    "": "also | still | if (able|possible|any) | if (you|they) can | in total | of your choice"
    " | of their choice | of your choosing | once | as well | respectively | round down"
    " | rounded down | rounding down | ⟨ (round|rounded|rounding) down ⟩ | printed | base"
    " | already | exact | this game | ⟨ [in] any order ⟩ | in addition | from now on | whole"
    " | entire | ⟨ your (pick|choice) ⟩ | you (wish|like|want) | [,] no matter whose"
    " | ⟨ (all|any) (players|player) ⟩ | [,] in any order | instead of the right [end]"
    " | [,] counting from the left | for the (rest|remainder) of the game | permanently"
    " | currently | immediately | secretly | privately",
    # Between clauses
    "SEP": ", | : | - | -> | --> | → | ⇒ | ? | = | , then | ;",
    "COMMA": ",",
    "FULL_STOP": ". | ! | ; | \n | . \n",
    "STOP": ". | !",
    "AND": "[,] and",
    "OR": "[,] or | and / or",
    "IF": "[,] [but] [only] (if|when|while|as long as|so long as|provided [that])",
    "UNLESS": "[,] (unless|except (if|when))",
    "IF_DONE": "if (you|they) do [so]",
    "OTHERWISE": "otherwise | else | if not",
    "INSTEAD": "instead",
    "MAY": "may | can | optionally | may choose to",
    "MUST": "must | (have|has) to",
    "FORCE": "force | forces | make | makes | have",
    "CHOOSE_ONE": "choose one (:|-) | either",
    "ENDING": "at [the] end [of [the] game] | at (game end|scoring|the game 's end)"
    " | (when|during) [final] scoring | when (scored|the game ends)"
    " | (end game|endgame|end of game|game end|scoring)",
    "LABEL": "(bonus|penalty) :",
    "REMINDER": "(each|a) card (can|may) [only] (be|count) [used|counted] [only] once"
    " | (each|a) card (can|may) [only] be [used] in [only] one (pair|set)"
    " | each card counts [only] (once|(in|for|toward) [only] one (pair|set))",
    # In noun phrases and conditions
    "PER": "[,] (for (each|every) [of] | per [each] | / | × | x | * | times) | for all [of]",
    "EACH": "[,] (each|apiece)",
    "THE": "the",
    "A": "a | an",
    "NO": "no",
    "OF": "of",
    "IN": "in | among | amongst | from | on | within | (left|remaining) in | across",
    "AT": "at | in | on",
    "TO": "to | into | onto | back (to|into|in|on) | in | on",
    "THAN": "than",
    "WITH": "with | having | (that|which|who) (has|have)",
    "WITHOUT": "without | (that|which) (does|do) not have",
    "THAT": "that | which",
    "BE": "is | are | was | were | lies | lie | sits | ends up | ends the game",
    "DO": "do | does",
    "POSITION": "position | place | slot | spot",
    "NOT": "not | non",
    "DO_NOT": "(do|does) not",
    "HAVE": "(have|has) [got] | had | own | owns | control | controls | played"
    " | (have|has) played | gained | collected | (have|has) collected"
    " | (end|ends|ended|finish) [the game] with",
    "HOLD": "hold | holds | (are|is) [still] holding",
    "CONTAIN": "contains | contain | includes | include | has | have | holds",
    "INCLUDE": "include | contain",
    "BELONGING_TO": "belonging to | (owned|controlled) by",
    "THERE": "there (is|are)",
    "POSS": "'s | '",
    "ITS": "its",
    "POINTS": "points",
    "NUMBER_OF": "[the] [total] (number|amount) of",
    "TOTAL": "total | combined | (sum|total) of [the|all]",
    "TOTALS": "total | totals | (add|adds) up to | (sum|sums) to",
    "WORTH": "worth | valued [at] | numbered",
    "SAME": "[the] same | matching | identical | [an] equal | [any] one | a single",
    "SHARE": "(share|shares|sharing) [a|the same] | (match|matches|matching) in",
    "DIFFERENT": "different | distinct | unique | differently",
    "AS": "as | with | to | from | than",
    "EACH_OTHER": "(as|with|from|to) (each other|one another)",
    "MISSING": "missing | absent",
    "OF_ALL": "(of|among) (all [the] players|any player|anyone|everyone) | at the table | of all",
    "HOLDING": "holding | who (holds|is holding)",
    "WHOEVER": "whoever has | [the] (player|players) (with|who (has|have))",
    "DIFFERENCE": "[the] (difference|gap) (between|of)",
    "LACKED": "[that is|that are] (missing|absent) | (that|which) (does|do) not appear"
    " | [that is|that are] not (present|represented)",
    "PRESENT": "represented | present | showing",
    "OTHER": "other",
    "ANOTHER": "another | any other | a different",
    "NOT_THIS": "[,] (other than|except [for]|besides|excluding|not (counting|including)"
    "|apart from) (this [card|one]|itself) [,]",
    "THIS_TOO": "[,] (including|counting) (this [card|one]|itself|your own|yours|you"
    "|yourself) [,] | [,] (this [card|one]|itself) included [,]",
    "RANDOM": "random",
    "AT_RANDOM": "[,] (at random|randomly|without looking|blindly) [,]",
    "NEXT_TO": "[directly] (next to|beside|adjacent to|adjacent with|touching|neighboring"
    "|bordering|alongside|on either side of)",
    "BETWEEN": "[directly|in] between | (flanked|surrounded) by",
    "BOTH": "both",
    "EITHER": "either",
    "DIRECTLY": "directly | immediately | just | right",
    "RUN": "[longest] [unbroken|continuous|connected] (run|sequence|straight)",
    "STRETCH": "[longest] [unbroken|continuous|connected] (stretch|streak|chain|line)",
    "REGION": "[largest|biggest] connected group | (largest|biggest) region",
    "LARGEST": "(largest|biggest) (group|set)",
    "COMMONEST": "most (common|frequent|numerous) | commonest | majority",
    "CONSECUTIVE": "consecutive | sequential",
    "IN_A_ROW": "in a row | next to each other | side by side | adjacent to each other",
    "PAIR": "[separate|complete] (pair|pairs)",
    "SET": "[separate|complete|full] (set|sets|trio)",
    "OR_MORE": "or (more|higher|greater|above|over|up) | and (up|above|over) | +",
    "OR_LESS": "or (less|fewer|lower|below|under) | and (below|under)",
    "AS_MANY": "[exactly] (as many|the same number of|[an] equal (number|numbers) of)",
    "EMPTY": "empty",
    # In amounts and actions
    "GAIN": "gain | gains | get | gets | score | scores | earn | earns | receive | receives"
    " | add | adds | plus | give yourself | collect | take"
    " | (give|gives|earns|scores|gets) you | gives",
    "LOSE": "lose | loses | minus | subtract | subtracts | deduct | forfeit | costs you",
    "PAY": "pay | pays | spend | spends",
    "EXTRA": "extra | more | additional | bonus | an (extra|additional) | a bonus of",
    "TO_SCORE": "(to|from) your (score|total) | again | a second time",
    "EQUAL_TO": "equal to | equals",
    "CAP": "[,|⟨] [to a|up to a|to|up to|a] maximum [of]"
    " | [,|⟨] (up to|at most|capped at|no more than)",
    "ROUND_UP": "[,] (round|rounded|rounding) up | ⟨ (round|rounded|rounding) up ⟩",
    "COUNT": "count | count up | find | add up",
    "THAT_MANY": "that (many|much|number of)",
    "DOUBLE": "double | doubles",
    "DOUBLED": "(is|are) doubled | [is|are] worth (double|twice as much)"
    " | (count|counts|score|scores) [(its|their) (value|values)] (double|twice) | (x|×) 2",
    "NOTHING": "nothing | no points",
    "CHOOSE": "choose | chooses | pick | picks | select | selects | name | names",
    "SWAP": "(swap|swaps|switch|switches|exchange|exchanges|trade|trades) [[the] (place|places"
    "|position|positions) (of|with)|places]",
    "SWAP_WITH": "with | for | and",
    "REPLACE": "replace | replaces",
    "KEEP": "keep | keeps",
    "THE_REST": "[,] [and] (discard|discarding) the (rest|other|others)",
    "DOWN_TO": "down to",
    "ANYWHERE": "anywhere | (to|at|in) any (position|place|spot)"
    " | to (any|a different|another|a new) (position|place|spot)",
    "INTO_PLAY": "into play | in play",
    "OUT_OF_GAME": "(from|out of) the game",
    "BECOME": "become | becomes | turn | turns | (is|are) now | (count|counts) as"
    " | (turn|turns) into",
    "CHANGE": "change | changes | set | sets | make | makes | turn | turns | paint",
    "INTO": "to | into",
    "ANY_VALUE": "any [other] | another | a [different|new]",
    "THAT_VALUE": "that | the (chosen|named)",
    "RAISE": "increase | increases | raise | raises",
    "REDUCE": "drop | drops | decrease | decreases | reduce | reduces | lower | lowers",
    "COPY": "copy | copies | use | uses | repeat | repeats | mimic | mimics"
    " | (gain|gains|has|takes|take) | (take|takes) on | (has|have) the same",
    "BLANK": "blank | blanks | ignore | ignores | cancel | cancels | negate | negates"
    " | disable | disables | nullify | nullifies",
    "BLANKED": "(is|are|become|becomes) (blank|blanked|ignored|cancelled|canceled|negated"
    "|disabled) | (do|does) (nothing|not (count|apply|work)) | (has|have) no effect",
    "UNABLE": "(has|have) no (ability|abilities)"
    " | (lose|loses) [its|their|all [of] [its|their]] (ability|abilities|text)",
    "ABILITY": "ability | abilities | text | effect",
    "DISCARDED": "discarded",
    "IN_ITS_PLACE": "in (its|that card 's|this card 's) (place|spot|position)",
    "AS_YOU_LIKE": "(however|as|any way) you (like|wish|want|choose) | freely",
}
