/* A line of play, and what its end is worth to a seat. */

enum { MOST_TRIED = 512, MOST_STEPS_KEPT = 4000 };

typedef struct { Game g; Minds minds; } Line;

/* A trial that waits for the end of the game that it branched from. `sign` is that game's part. */
typedef struct { int subject, trial, stage, seat, sign; double gains[OUTCOMES]; Set held; } Tried;

/* What chance gave, and was likely to give, of each design. */
typedef struct { float drawn[CARDS], expected[CARDS]; } Luck;

typedef struct {
    Eye eye;
    const Setup *setup;
    Notebook book;
    Line main, branch;
    Game table;
    uint64_t dice; /* for what to try, so that trying changes nothing in the main line */
    Failed failed[MOST_FAILURES];

    int tried_count;
    Tried tried[MOST_TRIED];
    int stretch, stretch_seat; /* see `note_chance` */
    int32_t *open_in, *taken_in, *marks;

    int step_count;
    int64_t steps[MOST_STEPS_KEPT * STEP];
    int32_t steps_left[MOST_STEPS_KEPT];
    int8_t holders[CARDS];
    Set shown, in_reach;

    Set unordered, stale; /* see luck.c */
    int last_drawn, last_origin;
    zone_t shuffled_in[CARDS];
    Luck last, unclaimed, luck[PLAYERS];
} Lab;

INLINE int happens(uint64_t *dice, float odds) { return odds > 0 && (float)below(dice, 1 << 24) < odds * (1 << 24); }

INLINE double share_of(int winners, int seat) { return winners >> seat & 1 ? 1. / __builtin_popcount((uint32_t)winners) : 0; }

/* Its side's part of the win, and that side's lead in points. */
static void outcomes_of(const Lab *lab, int winners, const int64_t *scores, int seat, double *outcomes) {
    const Lens *lens = lab->eye.lens;
    outcomes[WIN] = outcomes[LEAD] = 0;
    for (int other = 0; other < PLAYERS; other++) {
        outcomes[LEAD] += lens->stakes[PLAYERS * seat + other] * lens->scale * (double)scores[other];
        if (!(lens->rivals[seat] >> other & 1)) outcomes[WIN] += share_of(winners, other);
    }
    if (lab->setup->beats_usual) outcomes[WIN] = (outcomes[LEAD] - lab->setup->usual[LEAD]) * lens->scale > 0;
}

static int decide(Lab *lab, Line *line, const Style *style) {
    Eye *e = &lab->eye;
    if (e->count == 1) return 0;
    if (happens(&e->generator, style->slips)) return (int)below(&e->generator, e->count);
    return choose(style->net, e, &line->g, &line->minds.of[e->seat], style->sharpness);
}

INLINE uint64_t eye_seed(uint64_t seed) { return scramble(seed ^ 0x1AB); }

/* Play the branch out, with a seat held to a plan. Return whether it came to an end. */
static int play_branch(Lab *lab, const Style *style, Plan plan, double *outcomes) {
    Eye *e = &lab->eye;
    Game *g = &lab->branch.g;
    int status = DONE;
    e->sift = sift_by_plan, e->plan = &plan;
    while (!g->over && g->moves < 4 * lab->setup->length + 100 && !(status = next_decision(e, g, &lab->branch.minds))) {
        int at = decide(lab, &lab->branch, style);
        if (e->seat == plan.seat && (plan.lasts == FOR_THIS_MOVE || (plan.lasts == FOR_NOW && card_of(e, g, at) == NONE))) plan.subject = NONE;
        if ((status = answer(e, g, &lab->branch.minds, at))) break;
    }
    e->sift = 0, e->plan_key = 0;
    if (charged(e, status) || !g->over) return 0;
    outcomes_of(lab, g->winners, g->scores, plan.seat, outcomes);
    return 1;
}
