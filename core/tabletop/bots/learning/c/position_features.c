/* The features of a position: what all of a decision's answers have in common. */

enum { K_DECISION = 1, K_PROGRESS, K_MARGIN, K_ADVICE, K_SIZE, K_DESIGN, K_ASPECT, K_LOOK, K_SQUARE, K_PROMISE };

INLINE void note_match(Eye *e, uint32_t key, const Sort *sort, int64_t value) {
    if (sort->aspect == NONE || value < 0 || e->match_count == MOST_MATCHES) return;
    e->matches[e->match_count].key = key, e->matches[e->match_count].aspect = sort->aspect;
    e->matches[e->match_count++].value = value;
}

/* Put each card in the place where the seat knows it to be, or else among the unseen. */
static void fill_places(Eye *e) {
    const World *world = &e->trials->world;
    const Game *g = &world->g;
    memset(e->places, 0, sizeof(Set) * (size_t)e->lens->places), memset(e->possible, 0, sizeof e->possible);
    for (int zone = 0; zone < ZONES; zone++) {
        const Standpoint *from = &e->standpoints[zone];
        int size = g->size[zone];
        if (!size || from->place == NONE) continue;
        Set cards = {0};
        for (int slot = 0; slot < size; slot++)
            if (g->zones[zone][slot] != NONE) add(&cards, g->zones[zone][slot]);
        EACH_WORD cards.words[w] &= ~e->mind->loose.words[w];
        unite(&e->places[from->place], &cards);
        int top = g->zones[zone][size - 1], first = g->zones[zone][0];
        if (from->top != NONE && top != NONE && has(&cards, top)) add(&e->places[from->top], top);
        if (from->first != NONE && first != NONE && has(&cards, first)) add(&e->places[from->first], first);
    }
    Set held[PLAYERS] = {0};
    for (int spot = 0; spot < e->unknowns.spot_count; spot++) {
        int owner = ZONE_OWNER[e->unknowns.spots[spot].zone];
        if (owner != NONE) add(&held[owner], e->unknowns.spots[spot].piece);
    }
    for (const Lot *lot = e->unknowns.lots; lot < e->unknowns.lots + e->unknowns.lot_count; lot++) {
        int place = lot->zone == NONE ? NONE : e->standpoints[lot->zone].place;
        unite(&e->places[place == NONE ? UNSEEN : place], &lot->cards);
        for (int seat = 0; seat < PLAYERS; seat++)
            if (meet(&lot->pieces, &held[seat])) unite(&e->possible[seat], &lot->cards);
    }
}

/* The seat's own picks so far leave their place for PICKED. Return how many others have made. */
static int take_picks(Eye *e, const int64_t *const *picks) {
    const Game *g = &e->trials->world.g;
    int others = 0;
    for (int at = 1; at <= picks[0][0]; at++) {
        others += picks[0][at] != e->seat;
        if (picks[0][at] != e->seat || group_of(e->lens, g, (int)picks[1][at])->sort.type != T_CARD) continue;
        int card = (int)picks[2][at];
        if (!is_known(e, card)) continue;
        for (int place = 0; place < e->lens->places; place++) drop(&e->places[place], card);
        add(&e->places[PICKED], card);
    }
    return others;
}

/* What the rules hold in each frame. Return the moves that the seat knows to have been made. */
static int describe_frames(Eye *e) {
    const Game *g = &e->trials->world.g;
    const int64_t *word = g->stack, *picks[3] = {0};
    for (int depth = 0; depth < g->depth; depth++) {
        const Pause *pause = &e->lens->pauses[*word++];
        emit(e, mixed(K_DECISION, pause->key), 1);
        for (const Held *held = e->lens->held + pause->first_held, *end = held + pause->held; held < end; held++) {
            if (held->pick && pause->sealed) picks[held->pick - 1] = word;
            if (!held->is_list && held->sort.type != T_NOTHING) {
                emit_value(e, held->sort.key, held->sort.type, *word, 1);
                note_match(e, held->sort.key, &held->sort, *word);
            }
            word += 1 + (held->is_list ? *word : 0);
        }
    }
    return g->moves - (picks[0] ? take_picks(e, picks) : 0);
}

static void describe_variables(Eye *e) {
    const Game *g = &e->trials->world.g;
    for (const Variable *v = e->lens->variables; v < e->lens->variables + e->lens->described_variables; v++)
        for (int at = 0; at < v->count; at++) {
            int whose = (e->seat + at) % v->count;
            if (!is_shown(v, g, whose, e->seat)) continue;
            emit_value(e, mixed(v->sort.key, at), v->sort.type, g->memory[v->offset + whose], 1);
            if (!at) note_match(e, v->sort.key, &v->sort, g->memory[v->offset + whose]);
        }
}

static int count_matching(Eye *e, const Set *cards, int aspect, int64_t value) {
    int count = 0;
    EACH_CARD(card, *cards) count += aspect_of(e, aspect, card) == value;
    return count;
}

/* What a known card would add to the seat's margin in its own scoring zone, and in its rival's. */
static void describe_promise(Eye *e, uint32_t key, int card) {
    const Lens *lens = e->lens;
    Game *g = &e->trials->world.g;
    int from = g->where[card], size = g->size[from], zone = lens->scoring_zone, rivals = lens->rivals[e->seat];
    if (zone == NONE || (from >= zone && from < zone + lens->scoring_zones) || !is_known(e, card) || ZONE_GAPS[from]) return;
    card_t *row = g->zones[from];
    int slot = slot_of(g, card), later = rivals & -(1 << e->seat);
    row[slot] = row[size - 1], g->size[from]--;
    for (int side = 0; side < 1 + !!rivals; side++) {
        int to = zone + (side ? __builtin_ctz((uint32_t)(later ? later : rivals)) : e->seat) % lens->scoring_zones;
        g->zones[to][g->size[to]++] = (card_t)card, g->where[card] = (zone_t)to;
        float gain = margin_of(lens, e->seat, scores_in(e, g)) - e->trials->margin;
        emit(e, mixed(key + K_PROMISE, side), squashed(12 * gain));
        g->size[to]--;
    }
    row[slot] = (card_t)card, g->size[from]++, g->where[card] = (zone_t)from;
}

/* The ranks of a few cards as a whole, and in a hand each pair of them too. */
static void describe_ranks(Eye *e, uint32_t key, int place) {
    const Lens *lens = e->lens;
    const Set *cards = &e->places[place];
    EACH_CARD(card, *cards) {
        e->patterns[place] += rank_key(lens, card);
        if (lens->is_private[e->trials->world.g.where[card]])
            EACH_CARD(other, *cards) if (other < card) emit(e, key + rank_key(lens, card) + rank_key(lens, other), .5f);
    }
    if (e->sizes[place] < FEW - 1) emit(e, pattern_key(key, e->patterns[place]), 1);
}

static void describe_place(Eye *e, int place) {
    const Lens *lens = e->lens;
    const Set *cards = &e->places[place];
    uint32_t key = lens->place_keys[place];
    e->patterns[place] = 0;
    for (int relation = 0; relation < lens->likenesses; relation++) {
        if (relation == lens->same_design) continue;
        Set left = *cards;
        for (int w = 0; w < WORDS; w++)
            while (left.words[w]) { /* one feature for each value that some card there has */
                int card = w * 64 + __builtin_ctzll(left.words[w]);
                const Set *alike = (const Set *)lens->related + card * lens->relations + relation;
                int count = shared(alike, cards);
                uint32_t which = mixed(mixed(key + K_ASPECT, lens->relation_keys[relation]), lens->aspects[relation].printed[card]);
                if (e->sizes[place] <= SMALL) emit(e, mixed(which, count), 1);
                else emit(e, which, squashed(2.f * count));
                for (int v = w; v < WORDS; v++) left.words[v] &= ~alike->words[v];
            }
    }
    if (e->sizes[place] > SMALL || place == UNSEEN) return;
    if (TINY < e->sizes[place] && e->sizes[place] <= FEW && lens->ranks[0] != NONE) describe_ranks(e, key, place);
    EACH_CARD(card, *cards) {
        emit(e, mixed(key + K_DESIGN, lens->design_keys[card]), .5f);
        if (e->sizes[place] <= TINY && ZONE_OWNER[e->trials->world.g.where[card]] == NONE) describe_promise(e, key, card);
        if (lens->aspect_count == lens->printed_aspects || !is_known(e, card)) continue;
        uint32_t look = mixed(key + K_LOOK, look_of(e, card));
        emit(e, look, .5f), emit(e, mixed(look, lens->ranks[card]), .5f);
    }
    for (int at = 0; at < e->match_count; at++)
        emit_number(e, mixed(key, e->matches[at].key), count_matching(e, cards, e->matches[at].aspect, e->matches[at].value), 1);
}

static uint32_t occupant(Eye *e, const Game *g, int zone, int slot) {
    int card = slot < g->size[zone] ? g->zones[zone][slot] : NONE;
    return card == NONE ? 0 : is_known(e, card) ? mixed(e->lens->design_keys[card], look_of(e, card)) : HIDDEN;
}

static void describe_zones(Eye *e) {
    const Game *g = &e->trials->world.g;
    for (int zone = 1; zone < ZONES; zone++) {
        uint32_t key = e->standpoints[zone].key;
        if (!e->lens->steps[zone] && g->size[zone]) emit_number(e, mixed(key, K_SIZE), g->size[zone], 1);
        for (int slot = 0; e->lens->steps[zone] && slot < g->size[zone]; slot++)
            if (g->zones[zone][slot] != NONE) emit(e, mixed(mixed(key + K_SQUARE, slot), occupant(e, g, zone, slot)), .5f);
    }
    e->filled_count = 0;
    for (int place = 0; place < e->lens->places; place++)
        if ((e->sizes[place] = size_of(&e->places[place]))) e->filled[e->filled_count++] = place, describe_place(e, place);
}

static void describe_position(Eye *e) {
    const Lens *lens = e->lens;
    const Trial *trial = e->trials;
    e->match_count = 0;
    memset(e->gauged, 0, sizeof(Set) * (size_t)lens->aspect_count);
    fill_places(e);
    emit_number(e, K_PROGRESS, 12 * (int64_t)describe_frames(e) / lens->length, 1);
    describe_variables(e);
    if (e->plan_key) emit(e, e->plan_key, 2);
    if (trial->margin) emit(e, K_MARGIN, squashed(6 * trial->margin));
    if (trial->advice) emit(e, K_ADVICE, squashed(6 * trial->advice));
    for (int at = 0; at < lens->reading_count; at++)
        emit_value(e, lens->readings[at].sort.key, lens->readings[at].sort.type, trial->readings[at], 1);
    describe_zones(e);
}
