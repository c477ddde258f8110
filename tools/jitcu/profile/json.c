/* json.c: the profile as JSON, for --json and as the data of the page. */
#include "tools/jitcu/profile/profile.h"

enum { WARP = 32 };

static const struct {
    const char *name, *unit;
} traffic_names[JITCU_TRAFFIC_KINDS] = {
    [JITCU_GLOBAL_LOAD] = {"global_load", "sectors"},
    [JITCU_GLOBAL_STORE] = {"global_store", "sectors"},
    [JITCU_SHARED_LOAD] = {"shared_load", "wavefronts"},
    [JITCU_SHARED_STORE] = {"shared_store", "wavefronts"},
    [JITCU_CONSTANT_LOAD] = {"constant_load", "passes"},
    [JITCU_ATOMIC] = {"atomic", "operations"},
    [JITCU_TEXTURE] = {"texture", "fetches"},
};

static void set_count(json_t *object, const char *key, uint64_t count)
{
    json_object_set_new(object, key, json_integer((json_int_t)count));
}

static void set_traffic(Arena *arena, json_t *object, jitcu_traffic_kind kind,
                        jitcu_traffic traffic)
{
    const char *name = traffic_names[kind].name, *unit = traffic_names[kind].unit;
    set_count(object, arena_printf(arena, "%s_requests", name), traffic.requests);
    set_count(object, arena_printf(arena, "%s_%s", name, unit), traffic.cost);
    if (kind != JITCU_TEXTURE)
        set_count(object, arena_printf(arena, "%s_ideal_%s", name, unit), traffic.ideal);
    if (kind == JITCU_GLOBAL_LOAD || kind == JITCU_GLOBAL_STORE)
        set_count(object, arena_printf(arena, "%s_transactions", name), traffic.transactions);
    if (kind == JITCU_SHARED_LOAD || kind == JITCU_SHARED_STORE)
        set_count(object, arena_printf(arena, "%s_bank_conflicts", name),
                  traffic.cost - traffic.ideal);
}

static void set_counters(Profile *profile, json_t *object, const jitcu_counters *counters)
{
    json_object_set_new(object, "cost_share",
                        json_real(ratio(cycles_of(counters), profile->cycles)));
    for (int kind = 0; kind < JITCU_TRAFFIC_KINDS; kind++)
        set_traffic(&profile->arena, object, kind, counters->traffic[kind]);
    set_count(object, "instructions", counters->instructions);
    json_object_set_new(object, "active_lanes_per_instruction",
                        json_real(ratio(counters->lane_instructions, counters->instructions)));
    set_count(object, "branches", counters->branches);
    set_count(object, "divergent_branches", counters->divergent_branches);
    set_count(object, "barriers", counters->barriers);
    set_count(object, "flops", counters->flops);
    json_object_set_new(object, "flops_per_byte", json_real(flops_per_byte(counters)));
}

/* Addresses count from the start of the lowest one's aligned segment, so reports are repeatable. */
static json_t *request_json(const jitcu_request *request, jitcu_traffic_kind kind)
{
    enum { SEGMENT = 256 };
    uint64_t lowest = UINT64_MAX;
    for (unsigned lane = 0; lane < WARP; lane++)
        if (request->lanes >> lane & 1)
            lowest = MIN(lowest, request->address[lane]);
    json_t *offsets = json_array();
    for (unsigned lane = 0; lane < WARP; lane++) {
        uint64_t offset = request->address[lane] - lowest / SEGMENT * SEGMENT;
        json_array_append_new(offsets, request->lanes >> lane & 1 ? json_integer((json_int_t)offset)
                                                                  : json_null());
    }
    return json_pack("{sssosisisiso}", "kind", traffic_names[kind].name, "variable",
                     json_text(request->variable), "width", request->width, "cost", request->cost,
                     "ideal", request->ideal, "offsets", offsets);
}

static json_t *advice_json(const Advice *advice)
{
    json_t *json = json_pack("{sososb}", "cause", json_text(advice->cause), "remedy",
                             json_text(advice->remedy), "is_waste", advice->waste > 0);
    if (advice->request)
        json_object_set_new(json, "request", request_json(advice->request, advice->kind));
    return json;
}

static json_t *line_json(Profile *profile, const Line *line)
{
    json_t *json =
        json_pack("{sosi}", "file", json_text(line->profile->file), "line", line->profile->line);
    set_counters(profile, json, line->profile->counters);
    json_t *list = json_array();
    VEC_EACH (advice, line->advice)
        json_array_append_new(list, advice_json(advice));
    json_object_set_new(json, "advice", list);
    return json;
}

static json_t *kernel_json(Profile *profile, const Kernel *kernel)
{
    const jitcu_kernel_profile *counted = kernel->profile;
    json_t *json = json_pack("{sosososo}", "name", json_text(counted->name), "symbol",
                             json_text(counted->symbol), "grid", json_triple(counted->grid),
                             "block", json_triple(counted->block));
    set_count(json, "launches", counted->launches);
    set_count(json, "threads", counted->threads);
    set_count(json, "registers", counted->registers);
    set_count(json, "shared_bytes", counted->shared_bytes);
    json_object_update_new(json, json_pack("{sfsssb}", "occupancy", kernel->occupancy.fraction,
                                           "limiter", kernel->occupancy.limiter, "approximate",
                                           counted->is_approximate));
    set_counters(profile, json, counted->counters);
    json_t *lines = json_array();
    VEC_EACH (line, kernel->lines)
        json_array_append_new(lines, line_json(profile, line));
    json_object_set_new(json, "lines", lines);
    return json;
}

json_t *profile_json(Profile *profile)
{
    json_t *kernels = json_array();
    VEC_EACH (kernel, profile->kernels)
        json_array_append_new(kernels, kernel_json(profile, kernel));
    return json_pack("{ssssso}", "gpu", profile->gpu->arch, "card", profile->gpu->card, "kernels",
                     kernels);
}
