/* What a choice is worth: from the same position the game is played on with it, and without. */

/* The eye's answers at a decision of the main line, which its branches overwrite. */
typedef struct {
    int seat, count, chosen, about[MOST_ANSWERS][ABOUT];
    int32_t groups[MOST_ANSWERS];
    int64_t values[MOST_ANSWERS];
    uint64_t generator;
} Moment;

static int is_one_of_a_pile(const Lab *lab, int card) {
    const Game *g = &lab->main.g;
    int zone = g->where[card], alike = 0;
    for (int slot = 0; slot < g->size[zone]; slot++)
        alike += g->zones[zone][slot] != NONE && lab->setup->design_of[g->zones[zone][slot]] == lab->setup->design_of[card];
    return ZONE_OWNER[zone] == NONE && alike > 1 && alike == g->size[zone];
}

/* To do without a card is to do without that copy, or the seat would only take it a move later. */
static int play_from(Lab *lab, const Style *style, const Moment *moment, int subject, int card, int way, double *outcomes) {
    Plan plan = {lab->setup, moment->seat, subject, way, FOR_THIS_MOVE, NONE};
    if (way == NEVER && card != NONE) plan.lasts = FOR_NOW, plan.copy = is_one_of_a_pile(lab, card) ? NONE : card;
    game_copy(&lab->branch.g, &lab->main.g);
    lab->branch.minds = lab->main.minds, lab->eye.generator = moment->generator;
    return play_branch(lab, style, plan, outcomes);
}

/* The main line is one of the two games, unless it passed over a card that it may yet take. */
static void try_subject(Lab *lab, const Style *style, const Moment *moment, Tried tried, int card) {
    const Game *g = &lab->main.g;
    double with[OUTCOMES] = {0}, without[OUTCOMES] = {0};
    tried.sign = tried.trial == TAKEN ? 1 : card == NONE ? -1 : 0;
    if (tried.sign <= 0 && !play_from(lab, style, moment, tried.subject, card, ALWAYS, with)) return;
    if (tried.sign >= 0 && !play_from(lab, style, moment, tried.subject, card, NEVER, without)) return;
    for (int outcome = 0; outcome < OUTCOMES; outcome++) tried.gains[outcome] = with[outcome] - without[outcome];
    for (int other = 0; lab->setup->pairs && card != NONE && other < CARDS; other++)
        if (other != card && ZONE_OWNER[g->where[other]] == moment->seat) add(&tried.held, lab->setup->design_of[other]);
    lab->tried[lab->tried_count++] = tried;
}

/* A card is one chance for as long as its seat goes on picking cards, and an action one at each move. */
static void note_chance(Lab *lab, int subject, int is_card, int is_taken) {
    int is_new = !is_card || lab->open_in[subject] != lab->stretch;
    int is_first = is_taken && (!is_card || lab->taken_in[subject] != lab->stretch);
    if (is_new || is_first) NOTE(lab, is_first, is_new, N_CHANCES, subject);
    lab->open_in[subject] = lab->stretch;
    if (is_taken) lab->taken_in[subject] = lab->stretch;
}

static void watch_subject(Lab *lab, const Style *style, const Moment *moment, int at, int which) {
    int subject = moment->about[at][which], is_taken = moment->about[moment->chosen][which] == subject, others = 0;
    for (int other = 0; other < moment->count; other++) others += moment->about[other][which] != subject;
    if (!others) {
        NOTE(lab, 1, 1, N_FORCED, subject);
        return;
    }
    int stage = (int)((int64_t)STAGES * lab->main.g.moves / lab->setup->length);
    Tried tried = {subject, is_taken ? TAKEN : DECLINED, stage < STAGES ? stage : STAGES - 1, moment->seat};
    note_chance(lab, subject, which < ABOUT - 1, is_taken);
    NOTE(lab, is_taken, 1, N_MOMENTS, subject, tried.stage);
    if (lab->tried_count < MOST_TRIED && happens(&lab->dice, lab->setup->subjects[subject].odds[tried.trial]))
        try_subject(lab, style, moment, tried, which ? NONE : (int)moment->values[is_taken ? moment->chosen : at]);
}

/* Note what was open at a decision of the main line, and try some of it. */
static void watch_choice(Lab *lab, const Style *style, int chosen) {
    Eye *e = &lab->eye;
    Moment moment;
    moment.seat = e->seat, moment.count = e->count, moment.chosen = chosen, moment.generator = e->generator;
    lab->stretch += e->seat != lab->stretch_seat;
    lab->stretch_seat = card_of(e, &lab->main.g, chosen) == NONE ? NONE : e->seat;
    if (e->count == 1) return;
    for (int at = 0; at < e->count; at++) {
        moment.groups[at] = e->groups[at], moment.values[at] = e->values[at];
        subjects_of(lab->setup, e, &lab->main.g, at, moment.about[at]);
    }
    int mark = ++lab->marks[lab->setup->subject_count];
    for (int at = 0; at < moment.count; at++)
        for (int which = 0; which < ABOUT; which++) {
            int subject = moment.about[at][which];
            if (subject == NONE || lab->marks[subject] == mark) continue;
            lab->marks[subject] = mark;
            watch_subject(lab, style, &moment, at, which);
        }
    e->seat = moment.seat, e->generator = moment.generator;
    e->groups[chosen] = moment.groups[chosen], e->values[chosen] = moment.values[chosen];
}

static void note_trials(Lab *lab) {
    const Game *g = &lab->main.g;
    for (const Tried *tried = lab->tried; tried < lab->tried + lab->tried_count; tried++) {
        double outcomes[OUTCOMES];
        outcomes_of(lab, g->winners, g->scores, tried->seat, outcomes);
        for (int outcome = 0; outcome < OUTCOMES; outcome++) {
            double gain = tried->gains[outcome] + tried->sign * outcomes[outcome];
            NOTE(lab, gain, 1, N_GAIN, outcome, tried->subject, tried->trial, tried->stage);
            NOTE(lab, gain, 1, N_GAIN, outcome, tried->subject, tried->trial, STAGES);
            EACH_CARD(design, tried->held) NOTE(lab, gain, 1, N_GAIN_WITH, outcome, tried->subject, tried->trial, design);
        }
    }
}

/* Play the same deal again, with one seat held to a plan from the start. */
static void try_plans(Lab *lab, const Style *style, uint64_t seed) {
    const Game *g = &lab->main.g;
    for (int subject = 0; subject < lab->setup->subject_count; subject++)
        for (int way = NEVER; way <= ALWAYS; way++) {
            if (!happens(&lab->dice, lab->setup->subjects[subject].odds[way])) continue;
            Plan plan = {lab->setup, (int)below(&lab->dice, PLAYERS), subject, way, FOR_GOOD, NONE};
            double held[OUTCOMES], free[OUTCOMES];
            lab->eye.generator = eye_seed(seed);
            if (start_watched(lab->eye.r, &lab->branch.g, &lab->branch.minds, seed) || !play_branch(lab, style, plan, held)) continue;
            outcomes_of(lab, g->winners, g->scores, plan.seat, free);
            for (int outcome = 0; outcome < OUTCOMES; outcome++) NOTE(lab, held[outcome] - free[outcome], 1, N_PLAN, outcome, subject, way);
        }
}
