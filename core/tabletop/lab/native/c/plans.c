/* Holding a seat to a plan: always or never to choose something, or to do without one card. */

enum { ABOUT = 2 + MOST_CLASSES };
enum { FOR_GOOD, FOR_NOW, FOR_THIS_MOVE };

/* With no subject it holds nobody. `copy` is a card that stays closed until it is shuffled. */
typedef struct {
    const Setup *setup;
    int seat, subject, way, lasts, copy;
} Plan;

INLINE Plan no_plan(const Setup *setup) { return (Plan){setup, NONE, NONE, NEVER, FOR_GOOD, NONE}; }

INLINE int card_of(const Eye *e, const Game *g, int at) {
    return group_of(e->lens, g, e->groups[at])->sort.type == T_CARD ? (int)e->values[at] : NONE;
}

/* The subjects that an answer is about: its card, that card's classes, and its action. */
static void subjects_of(const Setup *setup, const Eye *e, const Game *g, int at, int *about) {
    const Offering *offering = &setup->offerings[group_of(e->lens, g, e->groups[at]) - e->lens->groups];
    int card = card_of(e, g, at), design = card == NONE ? NONE : setup->design_of[card];
    int gives = card != NONE && offering->gives && offering->gives == setup->designs[design].got && seen_by(g, card) >> e->seat & 1;
    about[0] = gives ? design : NONE;
    for (int class = 0; class < MOST_CLASSES; class++) about[1 + class] = gives ? setup->designs[design].classes[class] : NONE;
    about[ABOUT - 1] = offering->values != NONE && e->values[at] >= 0 ? offering->values + (int)e->values[at] : offering->action;
}

static int is_about(const Setup *setup, const Eye *e, const Game *g, int at, int subject) {
    int about[ABOUT], found = 0;
    subjects_of(setup, e, g, at, about);
    for (int which = 0; which < ABOUT; which++) found |= about[which] == subject;
    return found;
}

static int is_allowed(const Plan *plan, const Eye *e, const Game *g, int at) {
    if (plan->copy != NONE && card_of(e, g, at) == plan->copy && is_about(plan->setup, e, g, at, plan->setup->design_of[plan->copy])) return 0;
    return plan->subject == NONE || is_about(plan->setup, e, g, at, plan->subject) == (plan->way == ALWAYS);
}

/* A plan gives way where it would leave no answer. */
static void sift_by_plan(Eye *e, const Game *g) {
    Plan *plan = e->plan;
    e->plan_key = 0;
    if (plan->copy != NONE && g->flags[plan->copy] & UNORDERED) plan->copy = NONE;
    if (e->seat != plan->seat && plan->lasts == FOR_NOW) plan->subject = NONE;
    if (e->seat != plan->seat || (plan->subject == NONE && plan->copy == NONE)) return;
    if (plan->lasts == FOR_GOOD) e->plan_key = mixed(plan->setup->subjects[plan->subject].key, plan->way);
    int kept = 0;
    for (int at = 0; at < e->count; at++)
        if (is_allowed(plan, e, g, at)) e->groups[kept] = e->groups[at], e->values[kept++] = e->values[at];
    if (kept) e->count = kept;
}

/* As `pupil_learn`. In a game with the odds of a plan, one seat is held to it, and knows that. */
EXPORT int pupil_drill(void *pupil, const Setup *setup, const Network *net, const Lesson *lesson, uint64_t seed, int64_t *next,
                       int64_t end) {
    Eye *e = &((Pupil *)pupil)->eye;
    Plan plan;
    int status = DONE;
    e->sift = sift_by_plan, e->plan = &plan;
    for (int64_t number; !status && (number = __atomic_fetch_add(next, 1, __ATOMIC_RELAXED)) < end;) {
        uint64_t game = scramble(seed + (uint64_t)number), dice = ~game;
        float left = (float)below(&dice, 1 << 24) / (1 << 24);
        plan = no_plan(setup), plan.seat = (int)below(&dice, PLAYERS);
        for (int subject = 0; subject < setup->subject_count && left >= 0; subject++)
            for (int way = NEVER; way <= ALWAYS && left >= 0; way++)
                if ((left -= setup->subjects[subject].odds[way]) < 0) plan.subject = subject, plan.way = way;
        status = count_game(pupil, learn_game(pupil, net, lesson, game));
    }
    e->sift = 0, e->plan_key = 0;
    return status;
}
