/* Describing a whole decision, from worlds that the seat imagines. */

/* Take the answers that the rules have just listed; of too many, a random sample. */
static void take_answers(Eye *e, int seat) {
    const Run *r = e->r;
    e->seat = seat, e->count = 0;
    for (int at = 0; at < r->count && e->count < MOST_ANSWERS; at++) {
        if (r->count > MOST_ANSWERS && below(&e->generator, r->count - at) >= MOST_ANSWERS - e->count) continue;
        e->groups[e->count] = r->groups[at], e->values[e->count++] = r->values[at];
    }
}

static int is_listed(const Run *r, int likely, int group, int64_t value) {
    if (likely < r->count && r->groups[likely] == group && r->values[likely] == value) return 1;
    for (int at = 0; at < r->count; at++)
        if (r->groups[at] == group && r->values[at] == value) return 1;
    return 0;
}

static void prepare_trial(Eye *e, Trial *trial, const Game *real, int is_tried) {
    const Lens *lens = e->lens;
    const Game *g = &trial->world.g;
    imagine(lens, &e->unknowns, real, &trial->world, 0, &e->generator, 0);
    e->work += 100 + 8 * e->unknowns.spot_count;
    const int64_t *scores = scores_in(e, g);
    trial->margin = margin_of(lens, e->seat, scores), trial->own = (float)scores[e->seat];
    trial->advice = advice_in(e, g);
    for (int at = 0; at < lens->reading_count; at++) {
        int64_t work = e->r->work;
        trial->readings[at] = reading_in(e, g, &lens->readings[at]);
        if (e->reading_findings) e->reading_findings[at].work += work - e->r->work;
    }
    if (!is_tried) return;
    int listed = !charged(e, game_options(e->r, g, e->seat));
    for (int at = 0; at < e->count; at++) {
        int64_t value = value_in(e, trial, group_of(lens, g, e->groups[at]), at);
        trial->offered[at] = listed && is_listed(e->r, at, e->groups[at], value);
    }
}

static void note_findings(Eye *e, const uint32_t *digests) {
    int varied = 0, led_on = 0;
    for (int at = 1; at < e->count; at++) {
        varied |= digests[at] != digests[0];
        led_on |= e->groups[at] == e->groups[at - 1] && e->best_nexts[at] != e->best_nexts[at - 1];
    }
    for (int at = 0; at < e->count; at++) {
        Finding *found = &e->group_findings[group_of(e->lens, &e->trials->world.g, e->groups[at]) - e->lens->groups];
        found->met++, found->varied += varied, found->led_on += led_on;
    }
    for (int at = 0; e->trial_count > 1 && at < e->lens->reading_count; at++) {
        Finding *found = &e->reading_findings[at];
        if (!found->met++) found->first = e->trials->readings[at];
        found->varied += e->trials->readings[at] != found->first;
        found->unsteady += e->trials[0].readings[at] != e->trials[1].readings[at];
    }
}

/* Write the features of the answers that were taken. The real game goes only to `imagine`. */
static void describe(Eye *e, const Game *real, Mind *mind) {
    const Lens *lens = e->lens;
    int is_tried = 0, chancy = 0;
    for (int at = 0; at < e->count; at++) {
        const Group *group = group_of(lens, real, e->groups[at]);
        is_tried |= !group->idle, chancy += group->chancy && !group->idle;
    }
    e->mind = mind, e->standpoints = lens->standpoints + e->seat * ZONES;
    look_round(lens, mind, real, e->seat);
    sort_unknowns(&e->unknowns, mind, real, e->seat);
    e->trial_count = e->group_findings ? 2 : !chancy ? 1 : chancy <= 3 ? MOST_WORLDS : chancy <= 8 ? 2 : 1;
    for (int which = 0; which < e->trial_count; which++) prepare_trial(e, &e->trials[which], real, is_tried);
    e->next = e->features, e->limit = e->next + STATE_ROOM;
    describe_position(e);
    e->ends[0] = e->next;
    uint32_t digests[MOST_ANSWERS];
    for (int at = 0; at < e->count; at++) {
        e->limit = e->next + ANSWER_ROOM;
        digests[at] = describe_answer(e, at);
        e->ends[at + 1] = e->next;
    }
    e->work += 300 + 6 * CARDS * WORDS + 6 * (e->next - e->features);
    if (e->group_findings) note_findings(e, digests);
}
