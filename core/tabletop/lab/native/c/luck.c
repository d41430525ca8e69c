/* The luck of the deal, as in deal_luck.py. It is read from the news of the main line.

   A card that chance has just settled is the `last`, until it is seen where it goes. Those that are
   laid out for all are `unclaimed` until somebody moves. A design that has come out of a shared pile
   is `stale`: turning it up in one's own deck is no new luck. */

static void move_luck(const Lab *lab, Luck *to, Luck *from) {
    for (int design = 0; design < lab->setup->design_count; design++) {
        to->drawn[design] += from->drawn[design], to->expected[design] += from->expected[design];
        from->drawn[design] = from->expected[design] = 0;
    }
}

static void credit_last(Lab *lab, int seat) {
    if (lab->last_drawn == NONE) return;
    if (seat == NONE) seat = ZONE_OWNER[lab->last_origin];
    move_luck(lab, seat == NONE ? &lab->unclaimed : &lab->luck[seat], &lab->last);
    lab->last_drawn = NONE;
}

static void note_draw(Lab *lab, const Game *g, int card) {
    const int32_t *design_of = lab->setup->design_of;
    int zone = g->where[card], is_own = ZONE_OWNER[zone] != NONE, pool = 0;
    credit_last(lab, NONE);
    for (int slot = 0; slot < g->size[zone]; slot++) pool += g->zones[zone][slot] != NONE && has(&lab->unordered, g->zones[zone][slot]);
    for (int slot = 0; slot < g->size[zone]; slot++) {
        int other = g->zones[zone][slot];
        if (other == NONE || !has(&lab->unordered, other) || (is_own && has(&lab->stale, design_of[other]))) continue;
        lab->last.expected[design_of[other]] += 1.f / pool, lab->last.drawn[design_of[other]] += other == card;
    }
    if (!is_own) add(&lab->stale, design_of[card]);
    lab->last_drawn = card, lab->last_origin = zone;
}

/* `put` tells of a card before it moves it and after, so one that leaves unordered is seen to. */
static void take_lab_news(void *watcher, const void *game, int news, int64_t a, int64_t b) {
    Lab *lab = (Lab *)((char *)watcher - offsetof(Lab, main.minds));
    const Game *g = game;
    int card = (int)a;
    take_news(watcher, game, news, a, b);
    for (int slot = 0; news == NEWS_MIXED && b && slot < g->size[a]; slot++)
        if (g->zones[a][slot] != NONE) add(&lab->unordered, g->zones[a][slot]), lab->shuffled_in[g->zones[a][slot]] = (zone_t)a;
    if (news != NEWS_SEEN || g->flags[card] & UNORDERED) return;
    if (ZONE_OWNER[g->where[card]] != NONE) lab->holders[card] = (int8_t)ZONE_OWNER[g->where[card]];
    if (b == ALL_SEE) add(&lab->shown, card);
    if (b == ALL_SEE && lab->setup->sells[g->where[card]]) add(&lab->in_reach, lab->setup->design_of[card]);
    if (card == lab->last_drawn && g->where[card] != lab->last_origin) credit_last(lab, ZONE_OWNER[g->where[card]]);
    if (lab->setup->deals && has(&lab->unordered, card) && lab->shuffled_in[card] == g->where[card]) note_draw(lab, g, card);
    drop(&lab->unordered, card);
}

static void begin_luck(Lab *lab) {
    const Game *start = lab->eye.r->laid_out;
    memset(lab->luck, 0, sizeof lab->luck), lab->last = lab->unclaimed = lab->luck[0];
    lab->unordered = lab->stale = lab->shown = (Set){0}, lab->last_drawn = NONE;
    for (int card = 0; card < CARDS; card++) {
        if (start->flags[card] & UNORDERED) add(&lab->unordered, card);
        lab->shuffled_in[card] = start->where[card], lab->holders[card] = (int8_t)ZONE_OWNER[start->where[card]];
    }
}

static void note_luck(Lab *lab) {
    const Setup *setup = lab->setup;
    const Game *g = &lab->main.g;
    credit_last(lab, NONE);
    for (int seat = 0; seat < PLAYERS; seat++) {
        const float *drawn = lab->luck[seat].drawn, *expected = lab->luck[seat].expected;
        double outcomes[OUTCOMES];
        outcomes_of(lab, g->winners, g->scores, seat, outcomes);
        for (int one = 0; one < setup->design_count; one++)
            for (int outcome = 0; expected[one] && outcome < OUTCOMES; outcome++) {
                double extra = drawn[one] - expected[one], amount = extra * (outcomes[outcome] - setup->usual[outcome]);
                NOTE(lab, amount, extra * drawn[one], N_DEAL, outcome, one);
                for (int two = one + 1; setup->pairs && setup->deals > 1 && two < setup->design_count; two++) {
                    double more = drawn[two] - expected[two];
                    if (more) NOTE(lab, amount * more, extra * drawn[one] * more * drawn[two], N_DEAL_PAIR, outcome, one, two), lab->eye.work += 20;
                }
            }
    }
}
