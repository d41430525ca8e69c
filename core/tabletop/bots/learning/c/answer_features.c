/* The features of an answer: what it names, and what comes of it in imagined worlds. */

enum { K_WHERE = 20, K_SLOT, K_PAIR = 23, K_LACKS, K_ODDS, K_MOVED, K_CHANGED, K_THERE, K_NEXT, K_OPEN };
enum { K_GAIN = 40, K_OWN, K_ADVISED, K_FAILS, K_OVER, K_NEW, K_COUNT, K_BEST_NEXT, K_STEP, K_BECOMES, K_THREAT };
enum { MOST_SUBJECTS = 5, MOST_NEXT = 12 };

INLINE const Set *related(const Lens *lens, int card) { return (const Set *)lens->related + card * lens->relations; }

/* How a card stands to some others. */
INLINE void relate(Eye *e, uint32_t key, int card, Set others) {
    const Lens *lens = e->lens;
    const Set *sets = related(lens, card);
    drop(&others, card);
    for (int relation = 0; relation < lens->relations; relation++) {
        int count = shared(&sets[relation], &others);
        *e->next = (Feature){{slot_for(key + lens->relation_keys[relation] + (count > 6 ? 6 : count))}, 1};
        e->next += (count > 0) & (e->next < e->limit);
    }
}

/* One of a few cards: the ranks that would be left without it, and each three that it is part of. */
static void describe_company(Eye *e, uint32_t key, int card, int place) {
    uint32_t own = rank_key(e->lens, card), others[FEW];
    int count = 0;
    emit(e, pattern_key(key, e->patterns[place] - own), 1);
    EACH_CARD(other, e->places[place]) if (other != card) others[count++] = rank_key(e->lens, other);
    for (int first = 0; first < count; first++)
        for (int second = 0; second < first; second++) emit(e, key + own + others[first] + others[second], 1);
}

static void describe_known_card(Eye *e, uint32_t key, int card) {
    const Lens *lens = e->lens;
    emit(e, mixed(key + K_DESIGN, lens->design_keys[card]), 1);
    for (int at = 0; at < lens->aspect_count; at++) {
        const Aspect *a = &lens->aspects[at];
        int64_t value = aspect_of(e, at, card);
        if (a->sort.type == T_NUMBER) emit_number(e, mixed(key, a->sort.key), value, 1);
        else emit(e, mixed(key + a->sort.key, aspect_name(e, a, value)), 1);
    }
    if (lens->aspect_count > lens->printed_aspects) emit(e, mixed(key + K_LOOK, look_of(e, card)), 1);
    for (int at = 0; at < e->match_count; at++)
        if (aspect_of(e, e->matches[at].aspect, card) == e->matches[at].value) emit(e, mixed(key, e->matches[at].key), 1);
    for (int at = 0; at < e->filled_count; at++) {
        int place = e->filled[at];
        uint32_t there = mixed(key, lens->place_keys[place]);
        relate(e, there, card, e->places[place]);
        if (e->patterns[place] && has(&e->places[place], card)) describe_company(e, there, card, place);
        if (e->sizes[place] <= (has(&e->places[place], card) ? FEW : TINY) && lens->ranks[card] != NONE)
            EACH_CARD(other, e->places[place])
                if (other != card) emit(e, mixed(mixed(there + K_PAIR, lens->ranks[card]), lens->ranks[other]), 1);
    }
    for (int seat = 0; seat < PLAYERS; seat++)
        for (int relation = 0; relation < lens->likenesses && meet(&e->possible[seat], &e->possible[seat]); relation++)
            if (meet(&related(lens, card)[relation], &e->places[UNSEEN]) && !meet(&related(lens, card)[relation], &e->possible[seat]))
                emit(e, mixed(key + K_LACKS + lens->relation_keys[relation], seat_after(seat, e->seat)), 1);
}

INLINE void emit_odds(Eye *e, uint32_t key, float odds) {
    emit(e, mixed(key, odds < .001f ? -1 : odds > .999f ? 5 : (int)(odds * 5)), 1);
    emit(e, mixed(key, DENSE), odds);
}

/* A hidden card has its marks, and the odds of what it may be. */
static void describe_hidden_card(Eye *e, uint32_t key, int card) {
    const Lens *lens = e->lens;
    int piece = e->trials->world.was[card];
    float total = 0, sums[MOST_ASPECTS] = {0}, copies[MOST_PLACES] = {0};
    for (const Lot *lot = e->unknowns.lots; lot < e->unknowns.lots + e->unknowns.lot_count; lot++) {
        if (!has(&lot->pieces, piece)) continue;
        float share = 1.f / lot->width;
        EACH_CARD(one, lot->cards) {
            total += share;
            for (int at = 0; at < lens->aspect_count; at++) {
                const Aspect *a = &lens->aspects[at];
                if (a->offset != NONE || a->sort.type > T_TRUTH) continue;
                int64_t value = aspect_of(e, at, a->printed ? one : lens->first_copy[one]);
                sums[at] += share * (a->sort.type == T_TRUTH ? value > 0 : squashed((float)value));
            }
            for (int at = 0; lens->same_design != NONE && at < e->filled_count; at++)
                copies[at] += share * meet(&related(lens, one)[lens->same_design], &e->places[e->filled[at]]);
        }
    }
    emit(e, mixed(key, HIDDEN), 1);
    uint32_t marks = 0;
    for (int at = 0; total && at < lens->aspect_count; at++) {
        const Aspect *a = &lens->aspects[at];
        if (a->offset != NONE) {
            int64_t name = aspect_name(e, a, aspect_of(e, at, card));
            emit(e, mixed(key + a->sort.key + HIDDEN, name), 1);
            marks = mixed(marks + 1, name != NONE);
        } else if (a->sort.type == T_TRUTH) {
            emit_odds(e, mixed(key + K_ODDS, a->sort.key), sums[at] / total);
        } else if (a->sort.type == T_NUMBER) {
            emit(e, mixed(key + K_ODDS, a->sort.key), sums[at] / total);
        }
    }
    emit(e, mixed(key + K_LOOK + HIDDEN, marks), 1);
    for (int at = 0; total && lens->same_design != NONE && at < e->filled_count; at++)
        if (e->filled[at] != UNSEEN) emit_odds(e, mixed(key + K_ODDS, lens->place_keys[e->filled[at]]), copies[at] / total);
}

static void describe_card(Eye *e, uint32_t key, int card) {
    const Game *g = &e->trials->world.g;
    int zone = g->where[card];
    uint32_t where = mixed(key + K_WHERE, e->standpoints[zone].key);
    emit(e, where, 1);
    if (!e->lens->is_private[zone]) emit(e, mixed(where + K_SLOT, e->lens->steps[zone] ? slot_of(g, card) : g->size[zone] - slot_of(g, card)), 1);
    if (is_known(e, card)) describe_known_card(e, key, card);
    else describe_hidden_card(e, key, card);
}

static void describe_square(Eye *e, uint32_t key, int zone, int slot) {
    const int32_t *steps = e->lens->steps[zone];
    for (int way = 0; steps && way < 8; way++) {
        if (steps[8 * slot + way] == NONE) continue;
        uint32_t there = occupant(e, &e->trials->world.g, zone, steps[8 * slot + way]);
        emit(e, mixed(key + K_SQUARE + (way & 1), there), .5f);
        if (there) emit(e, mixed(mixed(key + K_SQUARE, 8 * slot + way), there), .5f);
    }
}

static void describe_value(Eye *e, const Sort *sort, int64_t value) {
    const Game *g = &e->trials->world.g;
    uint32_t key = sort->key;
    emit(e, key, 1);
    if (sort->type == T_CARD) return describe_card(e, key, (int)value), describe_promise(e, key, (int)value);
    if (sort->type != T_NOTHING) emit_value(e, key, sort->type, value, 1);
    if (sort->type == T_SQUARE && value >= 0) describe_square(e, key, (int)(value / MAX_SLOTS), (int)(value % MAX_SLOTS));
    if (sort->type == T_ZONE && value >= 0) emit_number(e, key + K_SIZE, g->size[value], 1);
    for (int at = 0; sort->aspect != NONE && at < e->filled_count; at++) {
        int place = e->filled[at];
        if (place != UNSEEN || e->lens->aspects[sort->aspect].printed)
            emit_number(e, mixed(key + K_COUNT, e->lens->place_keys[place]), count_matching(e, &e->places[place], sort->aspect, value), 1);
    }
}

/* How far a card is above the one that it covers, and where the cards lie that it skips. */
static void describe_step(Eye *e, uint32_t key, int card, int covered) {
    const Lens *lens = e->lens;
    if (lens->below == NONE) return;
    Set skipped = related(lens, card)[lens->below];
    if (covered != NONE) {
        if (!has(&skipped, covered)) return;
        skipped = both(&skipped, &related(lens, covered)[lens->below - 1]);
        emit_number(e, key, lens->ranks[card] - lens->ranks[covered], 1);
    }
    for (int at = 0; at < e->filled_count; at++) {
        int count = shared(&skipped, &e->places[e->filled[at]]);
        if (count) emit_number(e, mixed(key + (covered == NONE), lens->place_keys[e->filled[at]]), count, 1);
    }
}

/* A known card that went to a zone is related to the cards that it found there. */
static void describe_arrival(Eye *e, uint32_t key, int card) {
    const Game *g = &e->trials->world.g;
    int zone = e->after.where[card], size = g->size[zone];
    if (zone == g->where[card] || !is_known(e, card) || e->standpoints[zone].top == NONE) return;
    Set there = {0}, top = {0};
    for (int slot = 0; slot < size; slot++) {
        int other = g->zones[zone][slot];
        if (other == NONE || !is_known(e, other)) continue;
        add(&there, other);
        if (slot == size - 1) add(&top, other);
    }
    emit_number(e, key + K_THERE, size, 1);
    relate(e, mixed(key, K_THERE), card, there), relate(e, mixed(key, K_THERE + DENSE), card, top);
    describe_step(e, mixed(key, K_STEP), card, size_of(&top) ? g->zones[zone][size - 1] : NONE);
}

/* What the game's terms now make of the cards in the seat's hand, as when trumps are named. */
static void describe_new_terms(Eye *e, uint32_t key) {
    const Lens *lens = e->lens;
    const Game *g = &e->trials->world.g;
    int words = 0;
    for (const Variable *v = lens->variables; v < lens->variables + lens->described_variables; v++)
        words |= v->sort.type == T_WORD && memcmp(g->memory + v->offset, e->after.memory + v->offset, 8 * (size_t)v->count);
    for (int zone = 0; words && zone < ZONES; zone++) {
        if (!lens->is_private[zone] || ZONE_OWNER[zone] != e->seat || g->size[zone] > SMALL) continue;
        for (int slot = 0; slot < g->size[zone]; slot++) {
            int card = g->zones[zone][slot];
            uint32_t look = 0;
            for (int at = lens->printed_aspects; card != NONE && is_known(e, card) && at < lens->aspect_count; at++) {
                const Aspect *a = &lens->aspects[at];
                if (a->gauge != NONE && a->sort.type != T_WORD)
                    look = mixed(look + 1, aspect_name(e, a, gauge_in(e, &e->after, a->gauge, card, 0)));
            }
            if (look) emit(e, mixed(mixed(key + K_BECOMES, look), lens->ranks[card]), 1);
        }
    }
}

/* The known cards that the answer moved or changed, without naming them. */
static void describe_subjects(Eye *e, uint32_t key) {
    const Lens *lens = e->lens;
    const Game *g = &e->trials->world.g, *after = &e->after;
    Set moved = {0}, changed = {0};
    if (memcmp(g->where, after->where, sizeof g->where))
        for (int card = 0; card < CARDS; card++)
            if (g->where[card] != after->where[card] && is_known(e, card)) add(&moved, card);
    for (const Aspect *a = lens->aspects + lens->printed_aspects; a < lens->aspects + lens->aspect_count; a++)
        if (a->offset != NONE && memcmp(g->memory + a->offset, after->memory + a->offset, 8 * CARDS))
            for (int card = 0; card < CARDS; card++)
                if (g->memory[a->offset + card] != after->memory[a->offset + card] && is_known(e, card) && !has(&moved, card))
                    add(&changed, card);
    if (size_of(&moved) <= TINY)
        EACH_CARD(card, moved) describe_card(e, key + K_MOVED, card), describe_arrival(e, key + K_MOVED, card);
    int few = size_of(&changed) <= MOST_SUBJECTS;
    EACH_CARD(card, changed) {
        if (lens->steps[g->where[card]]) emit(e, mixed(key + K_CHANGED, slot_of(g, card)), .5f);
        else if (few) describe_card(e, key + K_CHANGED, card);
    }
}

INLINE void emit_change(Eye *e, uint32_t key, int type, int64_t before, int64_t after, float share) {
    if (before == after) return;
    emit_value(e, key + K_NEW, type, after, share);
    if (type == T_NUMBER) emit_number(e, key, (int64_t)((uint64_t)after - (uint64_t)before), share);
}

/* Who is asked what next; and what is open to them, if the seat can tell. Return 1 if the
   seat's own answers are now listed, and 2 if another's are. */
static int describe_next(Eye *e, uint32_t key, float share) {
    Game *g = &e->after;
    int mine = g->waiting >> e->seat & 1, seat = mine ? e->seat : __builtin_ctz((uint32_t)g->waiting);
    uint32_t next = mixed(e->lens->pauses[g->stack[0]].key + K_NEXT, side_of(e, seat));
    emit(e, mixed(key, next), share);
    if ((!mine && e->unknowns.spot_count) || charged(e, game_options(e->r, g, seat))) return 0;
    e->work += 30 + 8 * e->r->count;
    for (int at = 0, from = 0; at < e->r->count; from = at) {
        while (at < e->r->count && e->r->groups[at] == e->r->groups[from]) at++;
        emit_number(e, mixed(next + K_OPEN, e->r->groups[from]), at - from, share);
    }
    return 1 + !mine;
}

/* The most that the seat can gain by its next answer, where `describe_next` has just listed them.
   It is for effects that take two picks, so nothing hidden must have come to light in between. */
static float best_next(Eye *e, float margin) {
    int32_t groups[MOST_NEXT], count = e->r->count;
    int64_t values[MOST_NEXT];
    if (count > MOST_NEXT) return 0;
    memcpy(groups, e->r->groups, sizeof *groups * (size_t)count), memcpy(values, e->r->values, sizeof *values * (size_t)count);
    float best = -INFINITY;
    for (int at = 0; at < count; at++) {
        game_copy(&e->further, &e->after), e->work += 100;
        if (!charged(e, game_play(e->r, &e->further, e->seat, groups[at], values[at])))
            best = fmaxf(best, margin_of(e->lens, e->seat, scores_in(e, &e->further)) - margin);
    }
    return best > -INFINITY ? best : 0;
}

/* Where only the end is scored and all is in sight: how many of the next seat's answers lose the
   game for this one. `describe_next` has just listed them. */
static int count_threats(Eye *e) {
    int32_t groups[MOST_NEXT], count = e->r->count;
    int64_t values[MOST_NEXT];
    int seat = __builtin_ctz((uint32_t)e->after.waiting), threats = 0;
    memcpy(groups, e->r->groups, sizeof *groups * (size_t)count), memcpy(values, e->r->values, sizeof *values * (size_t)count);
    for (int at = 0; at < count; at++) {
        game_copy(&e->further, &e->after), e->work += 100;
        if (charged(e, game_play(e->r, &e->further, seat, groups[at], values[at]))) continue;
        threats += e->further.over && !(e->further.winners >> e->seat & 1);
    }
    return threats;
}

/* What differs in `e->after`. The change in score has one key for all decisions. */
static void describe_outcome(Eye *e, const Group *group, const Trial *trial, float share) {
    const Lens *lens = e->lens;
    uint32_t key = group->sort.key;
    const Game *g = &trial->world.g, *after = &e->after;
    if (after->over || lens->pauses[g->stack[0]].scores) {
        const int64_t *scores = scores_in(e, after);
        float gain = (after->over ? worth_of(lens, after, e->seat, lens->win) : margin_of(lens, e->seat, scores)) - trial->margin;
        if (gain) emit(e, K_GAIN, share * squashed(12 * gain)), emit(e, key + K_GAIN + after->over, share * squashed(12 * gain));
        emit_number(e, key + K_OWN + DENSE, (int64_t)((float)scores[e->seat] - trial->own), share);
    }
    if (after->over) return emit(e, key + K_OVER + DENSE, share);
    float advised = advice_in(e, after) - trial->advice;
    if (advised) emit(e, K_ADVISED, share * squashed(12 * advised));
    for (const Variable *v = lens->variables; v < lens->variables + lens->described_variables; v++)
        for (int at = 0; at < v->count; at++) {
            int place = v->offset + (e->seat + at) % v->count;
            if (g->memory[place] != after->memory[place])
                emit_change(e, mixed(key + v->sort.key, at), v->sort.type, g->memory[place], after->memory[place], share);
        }
    for (int zone = 0; zone < ZONES; zone++)
        if (g->size[zone] != after->size[zone]) {
            int place = e->standpoints[zone].place;
            emit(e, mixed(key + (place == NONE ? 0 : lens->place_keys[place]), class_of(after->size[zone] - g->size[zone])), share);
        }
    for (int at = 0; at < lens->reading_count; at++) {
        const Reading *reading = &lens->readings[at];
        emit_change(e, mixed(key, reading->sort.key), reading->sort.type, trial->readings[at], reading_in(e, after, reading), share);
    }
    e->best_next = 0;
    int listed = describe_next(e, key, share);
    if (listed == 2 && lens->is_fixed && !lens->running && e->r->count <= MOST_NEXT)
        emit(e, mixed(K_THREAT, count_threats(e) > 0), share);
    if (listed != 1 || !group->leads_on || after->stack[0] == g->stack[0] && after->depth == 1) return;
    if (lens->pauses[after->stack[0]].scores && (e->best_next = best_next(e, trial->margin)))
        emit(e, K_BEST_NEXT, share * squashed(12 * e->best_next)), emit(e, key + K_BEST_NEXT + DENSE, share * squashed(12 * e->best_next));
}

INLINE int64_t value_in(const Eye *e, const Trial *trial, const Group *group, int at) {
    return group->sort.type == T_CARD ? trial->world.became[e->values[at]] : e->values[at];
}

static uint32_t digest(const Feature *from, const Feature *to) {
    uint32_t sum = 0;
    for (; from < to; from++) sum += mixed(from->slot, (int64_t)(from->value * 4096));
    return sum;
}

/* Return a digest of what came of the answer in the first world. */
static uint32_t describe_answer(Eye *e, int at) {
    const Group *group = group_of(e->lens, &e->trials->world.g, e->groups[at]);
    uint32_t key = group->sort.key, digests[MOST_WORLDS] = {0};
    describe_value(e, &group->sort, value_in(e, e->trials, group, at));
    e->best_nexts[at] = e->best_next = 0;
    int worlds = group->idle ? 0 : group->chancy ? e->trial_count : 1;
    for (int which = 0; which < worlds; which++) {
        const Trial *trial = &e->trials[which];
        const Feature *from = e->next;
        int64_t value = value_in(e, trial, group, at);
        game_copy(&e->after, &trial->world.g);
        e->work += 60 + (int64_t)(offsetof(Game, stack) + 8 * (size_t)e->after.used) / 40;
        if (!trial->offered[at] || charged(e, game_play(e->r, &e->after, e->seat, e->groups[at], value))) {
            emit(e, key + K_FAILS + DENSE, 1.f / worlds);
            continue;
        }
        describe_outcome(e, group, trial, 1.f / worlds);
        if (e->group_findings) digests[which] = digest(from, e->next);
        if (which) continue;
        e->best_nexts[at] = e->best_next;
        from = e->next;
        if (group->sort.type == T_CARD) describe_arrival(e, key, (int)value);
        else describe_subjects(e, key), describe_new_terms(e, key);
        if (e->next > from && e->group_findings) e->group_findings[group - e->lens->groups].varied++;
    }
    if (e->group_findings && worlds > 1) e->group_findings[group - e->lens->groups].unsteady += digests[0] != digests[1];
    return digests[0];
}
