/* advice.c: prices a line's counts, and puts its waste into words: a cause, and a remedy. */
#include "tools/jitcu/profile/profile.h"

enum { WARP = 32, SECTOR_BYTES = 32, BANK_BYTES = 4, STRUCT_LIKE_STRIDE = 64 };

/* An SM issues four instructions or samples four texels in the time of any other unit of cost. */
static const double instruction_cycles = 0.25, texel_cycles = 0.25;
/* Less of a line's cost than this is not worth a word. */
static const double notable_share = 0.1;

static double unit_cycles(jitcu_traffic_kind kind)
{
    return kind == JITCU_TEXTURE ? texel_cycles : 1;
}

double cycles_of(const jitcu_counters *counters)
{
    double cycles = instruction_cycles * (double)counters->instructions;
    for (int kind = 0; kind < JITCU_TRAFFIC_KINDS; kind++)
        cycles += unit_cycles(kind) * (double)counters->traffic[kind].cost;
    return cycles;
}

double flops_per_byte(const jitcu_counters *counters)
{
    const jitcu_traffic *traffic = counters->traffic;
    return ratio(counters->flops, SECTOR_BYTES * (traffic[JITCU_GLOBAL_LOAD].cost +
                                                  traffic[JITCU_GLOBAL_STORE].cost));
}

/* The waste of one kind of traffic on one line. */
typedef struct Case {
    Arena *arena;
    const jitcu_gpu *gpu;
    const jitcu_request *request;
    const char *what;     /* "stores to 'out'" */
    double actual, ideal; /* for each request, on average */
    uint64_t stride;      /* that most neighbouring lanes have, or 0 */
} Case;

static uint64_t common_stride(const jitcu_request *request)
{
    uint64_t steps[WARP], previous = 0;
    unsigned count = 0;
    for (unsigned lane = 0, seen = 0; lane < WARP; lane++) {
        if (!(request->lanes >> lane & 1))
            continue;
        if (seen++)
            steps[count++] = llabs((int64_t)(request->address[lane] - previous));
        previous = request->address[lane];
    }
    for (unsigned i = 0; i < count; i++) {
        unsigned votes = 0;
        for (unsigned j = 0; j < count; j++)
            votes += steps[j] == steps[i];
        if (2 * votes > count)
            return steps[i];
    }
    return 0;
}

static const char *apart(const Case *c)
{
    return arena_printf(c->arena, "neighbouring lanes are %s bytes apart",
                        with_commas(c->arena, c->stride));
}

static Advice uncoalesced(const Case *c)
{
    const char *why, *remedy;
    if (c->gpu->major == 1 && c->gpu->minor < 2 && c->stride <= c->request->width) {
        why = "a half-warp does not take the words of one aligned segment in order";
        remedy =
            "Let lane k take word k of an aligned segment, in words of 4, 8 or 16 bytes, or go "
            "through shared memory.";
    } else if (c->stride == 0) {
        why = "the lanes' addresses are scattered";
        remedy = "Arrange the data or the work so that a warp's lanes touch neighbouring elements.";
    } else if (c->stride <= c->request->width) {
        why = "the lanes' elements are consecutive, but start or end inside a sector";
        remedy = "Start each warp's run on a multiple of 32 bytes; cudaMallocPitch pads rows so.";
    } else if (c->stride <= STRUCT_LIKE_STRIDE) {
        why = apart(c);
        remedy = "Keep an array for each field, or move a whole element at once as an aligned "
                 "type such as float4.";
    } else {
        why = apart(c);
        remedy = "Let threadIdx.x pick neighbouring elements, or turn the access round in a "
                 "shared-memory tile.";
    }
    return (Advice){.cause = arena_printf(
                        c->arena, "Uncoalesced %s: %.3g sectors a request where %.3g would do; %s.",
                        c->what, c->actual, c->ideal, why),
                    .remedy = remedy};
}

static Advice bank_conflicts(const Case *c)
{
    const char *why = c->stride ? apart(c) : "lanes pick different words of one bank";
    const char *remedy = "Choose indices so that a warp's words differ modulo the number of banks.";
    if (c->stride >= c->gpu->shared_banks * BANK_BYTES / 2)
        remedy = "Pad each row by one element, as in tile[32][33]; in a reduction, let the active "
                 "lanes take consecutive elements.";
    else if (c->stride)
        remedy = "Let consecutive lanes take consecutive elements, or make the stride odd.";
    return (Advice){.cause = arena_printf(
                        c->arena,
                        "Bank conflicts in %s: %.3g wavefronts a request where %.3g would do; %s.",
                        c->what, c->actual, c->ideal, why),
                    .remedy = remedy};
}

static Advice serialized_constants(const Case *c)
{
    return (Advice){
        .cause = arena_printf(c->arena,
                              "Serialized %s: lanes read %.3g different addresses a request, "
                              "and constant memory serves one at a time.",
                              c->what, c->actual),
        .remedy = "Keep a table that lanes index differently in shared or global memory."};
}

static Advice contended_atomics(const Case *c)
{
    return (Advice){
        .cause =
            arena_printf(c->arena, "Contended %s: %.3g lanes a request meet on %.3g addresses.",
                         c->what, c->actual, c->ideal),
        .remedy =
            "Combine the warp's values first, with shuffles, and let one lane do the atomic."};
}

static const struct {
    const char *verb, *preposition;
    Advice (*diagnose)(const Case *c);
    const char *when_ideal; /* what is left to try */
} traffic_words[JITCU_TRAFFIC_KINDS] = {
    [JITCU_GLOBAL_LOAD] = {"global loads", "from", uncoalesced,
                           "They are coalesced; only reusing data, or smaller types, would save."},
    [JITCU_GLOBAL_STORE] = {"global stores", "to", uncoalesced,
                            "They are coalesced; only storing less would save."},
    [JITCU_SHARED_LOAD] = {"shared loads", "from", bank_conflicts,
                           "They are free of conflicts; values kept in registers would save some."},
    [JITCU_SHARED_STORE] = {"shared stores", "to", bank_conflicts,
                            "They are free of conflicts; shuffles could replace some."},
    [JITCU_CONSTANT_LOAD] = {"constant reads", "of", serialized_constants,
                             "They are broadcasts, which is what constant memory is for."},
    [JITCU_ATOMIC] = {"atomics", "on", contended_atomics,
                      "Lanes seldom collide; adding up in a register first would make fewer."},
    [JITCU_TEXTURE] = {"texture fetches", NULL, NULL, "Only fetching less would save."},
};

static const char *traffic_phrase(Arena *arena, const Line *line, jitcu_traffic_kind kind)
{
    const jitcu_request *request = line->profile->worst[kind];
    if (!request || !request->variable)
        return traffic_words[kind].verb;
    return arena_printf(arena, "%s %s '%s'", traffic_words[kind].verb,
                        traffic_words[kind].preposition, request->variable);
}

static Advice advise_on_traffic(Arena *arena, const jitcu_gpu *gpu, const Line *line,
                                jitcu_traffic_kind kind)
{
    const jitcu_traffic *traffic = &line->profile->counters->traffic[kind];
    const jitcu_request *request = line->profile->worst[kind];
    if (!request || traffic->cost <= traffic->ideal)
        return (Advice){0};
    Advice advice = traffic_words[kind].diagnose(
        &(Case){arena, gpu, request, traffic_phrase(arena, line, kind),
                ratio(traffic->cost, traffic->requests), ratio(traffic->ideal, traffic->requests),
                common_stride(request)});
    advice.waste = (double)(traffic->cost - traffic->ideal);
    advice.request = request;
    advice.kind = kind;
    return advice;
}

/* The kernel's idle lanes are charged to its branches, by how often each one diverged. */
static Advice advise_on_divergence(Arena *arena, const Line *line)
{
    const jitcu_counters *here = line->profile->counters, *all = line->kernel->counters;
    double idle = (double)all->instructions - (double)all->lane_instructions / WARP;
    return (Advice){
        .cause = arena_printf(arena,
                              "Divergence: %.0f%% of the branches here split their warp, and the "
                              "kernel keeps %.1f of 32 lanes active.",
                              100 * ratio(here->divergent_branches, here->branches),
                              ratio(all->lane_instructions, all->instructions)),
        .remedy = "Give the threads of a warp work that takes the same path, such as by testing "
                  "`t < n` rather than `t % n`, or by sorting the work.",
        .waste =
            instruction_cycles * idle * ratio(here->divergent_branches, all->divergent_branches)};
}

/* For a line that wastes nothing: what it spends most on. */
static Advice describe_main_cost(Arena *arena, const Line *line)
{
    const jitcu_counters *counters = line->profile->counters;
    double most = instruction_cycles * (double)counters->instructions;
    Advice advice = {
        .cause = arena_printf(arena, "%s warp instructions.",
                              with_commas(arena, counters->instructions)),
        .remedy =
            "Only doing less would save: hoist what does not change, or use cheaper functions."};
    for (int kind = 0; kind < JITCU_TRAFFIC_KINDS; kind++) {
        double cycles = unit_cycles(kind) * (double)counters->traffic[kind].cost;
        if (cycles <= most)
            continue;
        most = cycles;
        advice = (Advice){.cause = arena_printf(
                              arena, "%s %s.", with_commas(arena, counters->traffic[kind].requests),
                              traffic_phrase(arena, line, kind)),
                          .remedy = traffic_words[kind].when_ideal,
                          .request = line->profile->worst[kind],
                          .kind = kind};
    }
    return advice;
}

static int by_waste(const void *left, const void *right)
{
    const Advice *a = left, *b = right;
    return (a->waste < b->waste) - (a->waste > b->waste);
}

void advise(Arena *arena, const jitcu_gpu *gpu, Line *line)
{
    Advice found[JITCU_TRAFFIC_KINDS + 1];
    for (int kind = 0; kind < JITCU_TRAFFIC_KINDS; kind++)
        found[kind] = advise_on_traffic(arena, gpu, line, kind);
    found[JITCU_TRAFFIC_KINDS] = advise_on_divergence(arena, line);
    line->cycles = cycles_of(line->profile->counters);
    qsort(found, COUNT_OF(found), sizeof *found, by_waste);
    for (size_t i = 0; i < COUNT_OF(found) && found[i].waste > notable_share * line->cycles; i++)
        VEC_PUSH(arena, line->advice, found[i]);
    if (!line->advice.count)
        VEC_PUSH(arena, line->advice, describe_main_cost(arena, line));
}
