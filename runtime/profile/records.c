/* records.c: adds tallies up, and answers the public calls that read the sums. */
#include "runtime/profile/records.h"

#include "runtime/module/module.h"

typedef struct LineRecord {
    jitcu_line_profile public;
    jitcu_counters counters;
    jitcu_request *worst[JITCU_TRAFFIC_KINDS];
} LineRecord;

typedef struct KernelRecord {
    jitcu_kernel_profile public;
    jitcu_counters counters;
    uint64_t most_threads;
    VEC(LineRecord *) lines; /* in order */
    const char *file;        /* that defines it: static kernels of two files may share a symbol */
    struct KernelRecord *namesake;
} KernelRecord;

/* One launch on its way into the records. */
typedef struct Entry {
    Arena *arena;
    KernelRecord *record;
    const JitKernel *kernel;
    const SiteTable *table;
} Entry;

static KernelRecord *record_of(Records *records, jitcu_kernel *kernel)
{
    const char *symbol = kernel->info.symbol, *file = kernel->jit->place.file;
    KernelRecord *first = string_map_get(&records->by_symbol, symbol, strlen(symbol));
    for (KernelRecord *record = first; record; record = record->namesake)
        if (!file || text_equal(record->file, file))
            return record;
    Arena *arena = &records->arena;
    KernelRecord *record = ARENA_NEW(arena, KernelRecord);
    record->public = (jitcu_kernel_profile){.name = arena_strdup(arena, kernel->info.name),
                                            .symbol = arena_strdup(arena, symbol),
                                            .registers = jitcu_kernel_registers(kernel),
                                            .counters = &record->counters};
    record->file = arena_strdup(arena, file ? file : "");
    record->namesake = first;
    string_map_put(arena, &records->by_symbol, record->public.symbol, strlen(symbol), record);
    VEC_PUSH(arena, records->kernels, &record->public);
    return record;
}

static int compare_line(const LineRecord *record, const char *file, unsigned line)
{
    int order = strcmp(record->public.file, file);
    return order ? order : (record->public.line > line) - (record->public.line < line);
}

static LineRecord *line_at(const Entry *entry, SitePlace place)
{
    const char *file = place.file ? site_text(entry->table, place.file) : "";
    KernelRecord *kernel = entry->record;
    size_t low = 0, high = kernel->lines.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        int order = compare_line(kernel->lines.items[middle], file, place.line);
        if (order == 0)
            return kernel->lines.items[middle];
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    LineRecord *line = ARENA_NEW(entry->arena, LineRecord);
    line->public = (jitcu_line_profile){arena_strdup(entry->arena, file), place.line,
                                        &line->counters, (const jitcu_request **)line->worst};
    VEC_PUSH(entry->arena, kernel->lines, line);
    LineRecord **items = kernel->lines.items;
    memmove(items + low + 1, items + low, (kernel->lines.count - 1 - low) * sizeof *items);
    return items[low] = line;
}

static void add_counters(jitcu_counters *sum, const jitcu_counters *more)
{
    sum->instructions += more->instructions;
    sum->lane_instructions += more->lane_instructions;
    sum->flops += more->flops;
    sum->branches += more->branches;
    sum->divergent_branches += more->divergent_branches;
    sum->barriers += more->barriers;
    for (int kind = 0; kind < JITCU_TRAFFIC_KINDS; kind++)
        traffic_add(&sum->traffic[kind], &more->traffic[kind], 1);
}

static LineRecord *add_at(const Entry *entry, SitePlace place, const jitcu_counters *counters)
{
    LineRecord *line = line_at(entry, place);
    add_counters(&line->counters, counters);
    add_counters(&entry->record->counters, counters);
    return line;
}

static const char *variable_name(const Entry *entry, const Site *site)
{
    const JitKernel *kernel = entry->kernel;
    for (uint32_t i = 0; i < kernel->param_count; i++)
        if (site->param - kernel->params[i].offset < kernel->params[i].size)
            return kernel->params[i].name;
    return site_text(entry->table, site->name);
}

static void keep_worst(const Entry *entry, jitcu_request **kept, const Site *site,
                       const jitcu_request *request)
{
    if (!*kept)
        *kept = ARENA_NEW(entry->arena, jitcu_request);
    if (!is_more_wasteful(request->cost, request->ideal, *kept))
        return;
    const char *name = variable_name(entry, site);
    **kept = *request;
    (*kept)->variable = name && *name ? arena_strdup(entry->arena, name) : NULL;
}

static void add_site(const Entry *entry, const Site *site, const Tally *tally)
{
    if (!tally->warps || site->kind == SITE_BLOCK)
        return;
    jitcu_counters counters = {.divergent_branches = tally->divergent,
                               .barriers = site->kind == SITE_BARRIER ? tally->warps : 0};
    memcpy(counters.traffic, tally->traffic, sizeof counters.traffic);
    if (site->kind == SITE_TEXTURE)
        counters.traffic[JITCU_TEXTURE] =
            (jitcu_traffic){tally->warps, tally->lanes, tally->lanes, 0};
    LineRecord *line = add_at(entry, site->place, &counters);
    if (tally->worst.lanes)
        keep_worst(entry, &line->worst[tally->worst_kind], site, &tally->worst);
}

static void add_work(const Entry *entry, const SiteWork *work, const Tally *tally)
{
    if (tally->warps)
        add_at(entry, work->place,
               &(jitcu_counters){.instructions = tally->warps * work->instructions,
                                 .lane_instructions = tally->lanes * work->instructions,
                                 .flops = tally->lanes * work->flops,
                                 .branches = tally->warps * work->branches});
}

static void add_launch(KernelRecord *record, const Launch *launch)
{
    jitcu_kernel_profile *profile = &record->public;
    uint64_t threads = launch->blocks * launch->threads;
    profile->launches++;
    profile->threads += threads;
    profile->is_approximate |= launch->code->engine == &scalar_engine;
    if (threads <= record->most_threads)
        return;
    record->most_threads = threads;
    memcpy(profile->grid, launch->abi.grid, sizeof profile->grid);
    memcpy(profile->block, launch->abi.block, sizeof profile->block);
    profile->shared_bytes = launch->kernel->info.shared_bytes + launch->abi.dynamic_shared;
}

void records_add(Records *records, const Launch *launch, const Tallies *tallies)
{
    const SiteTable *table = launch->code->sites.data;
    Entry entry = {&records->arena, record_of(records, launch->kernel), launch->kernel->jit, table};
    add_launch(entry.record, launch);
    for (; tallies; tallies = tallies->next) {
        for (uint32_t i = 0; i < table->site_count; i++)
            add_site(&entry, &table->sites[i], &tallies->sites[i]);
        for (uint32_t i = 0; i < table->work_count; i++)
            add_work(&entry, &site_work(table)[i], &tallies->sites[site_work(table)[i].site]);
    }
}

const jitcu_line_profile *jitcu_profile_line(const jitcu_kernel_profile *kernel, size_t index)
{
    const KernelRecord *record = (const KernelRecord *)kernel;
    return index < record->lines.count ? &record->lines.items[index]->public : NULL;
}
