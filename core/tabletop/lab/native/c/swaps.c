/* What cards did for their holders, beside others in their place, as in card_swaps.py. */

enum { MOST_SWAPPED = 8, SEATS_WITH_PAIRS = 2 };

/* The held cards that scored or were shown; and all those of a seat that has none such. */
static Set used_cards(const Lab *lab) {
    Set used = {0};
    int showing = 0;
    for (int card = 0; card < CARDS; card++)
        if (lab->holders[card] != NONE && (has(&lab->shown, card) || lab->setup->scores[lab->main.g.where[card]]))
            add(&used, card), showing |= 1 << lab->holders[card];
    for (int card = 0; card < CARDS; card++)
        if (lab->holders[card] != NONE && !(showing >> lab->holders[card] & 1)) add(&used, card);
    return used;
}

/* Best a card that nobody had, then one that nobody used, then one of another seat's. */
static int stand_in(Lab *lab, const Set *used, const Set *taken, int card) {
    int best = 3, count = 0, found = NONE;
    for (int other = 0; other < CARDS; other++) {
        int rank = (lab->holders[other] != NONE) + has(used, other);
        if (lab->setup->family_of[other] != lab->setup->family_of[card] || has(taken, other) || rank > best) continue;
        if (rank == 2 && lab->holders[other] == lab->holders[card]) continue;
        count = rank < best ? 1 : count + 1, best = rank;
        if (!below(&lab->dice, count)) found = other;
    }
    return found;
}

/* What a seat loses by the exchanges. Return whether the rules could stand them. */
static int losses_by(Lab *lab, uint64_t seed, int seat, const int64_t *pairs, double *losses) {
    int64_t ending[2 + PLAYERS] = {0};
    double after[OUTCOMES];
    lab->eye.work += 100 * lab->step_count;
    if (lab_counterfactuals(lab->eye.r, &lab->table, &lab->branch.g, seed, lab->steps, lab->steps_left, lab->step_count, pairs, 1, ending) ||
        ending[0] == NONE)
        return 0;
    outcomes_of(lab, lab->main.g.winners, lab->main.g.scores, seat, losses), outcomes_of(lab, (int)ending[1], ending + 2, seat, after);
    for (int outcome = 0; outcome < OUTCOMES; outcome++) losses[outcome] -= after[outcome];
    return 1;
}

static void swap_for_seat(Lab *lab, uint64_t seed, const Set *used, int seat, int with_pairs) {
    const int32_t *design_of = lab->setup->design_of;
    int cards[MOST_SWAPPED], partners[MOST_SWAPPED], count = 0, wanted = MOST_SWAPPED, left = 0;
    double alone[MOST_SWAPPED][OUTCOMES], together[OUTCOMES];
    Set taken = {0};
    EACH_CARD(card, *used) left += lab->holders[card] == seat;
    EACH_CARD(card, *used) {
        if (lab->holders[card] != seat || below(&lab->dice, left--) >= wanted) continue;
        int partner = stand_in(lab, used, &taken, card);
        wanted--;
        if (partner == NONE || !losses_by(lab, seed, seat, (int64_t[]){card, partner, NONE, NONE}, alone[count])) continue;
        for (int outcome = 0; outcome < OUTCOMES; outcome++) NOTE(lab, alone[count][outcome], 1, N_SWAP, outcome, design_of[card]);
        add(&taken, partner), cards[count] = card, partners[count++] = partner;
    }
    for (int two = 1; with_pairs && two < count; two++)
        for (int one = 0; one < two; one++) {
            if (!losses_by(lab, seed, seat, (int64_t[]){cards[one], partners[one], cards[two], partners[two]}, together)) continue;
            for (int outcome = 0; outcome < OUTCOMES; outcome++)
                NOTE(lab, alone[one][outcome] + alone[two][outcome] - together[outcome], 1, N_SWAP_PAIR, outcome, design_of[cards[one]], design_of[cards[two]]);
        }
}

static void note_swaps(Lab *lab, uint64_t seed, const Set *used) {
    int first = (int)below(&lab->dice, PLAYERS);
    for (int after = 0; lab->step_count < MOST_STEPS_KEPT && after < PLAYERS; after++)
        swap_for_seat(lab, seed, used, (first + after) % PLAYERS, lab->setup->pairs && after < SEATS_WITH_PAIRS);
}
