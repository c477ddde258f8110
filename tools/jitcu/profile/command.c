/* command.c: `jitcu profile` runs a program under the profiler, and reports once it has ended. */
#include "tools/jitcu/profile/profile.h"

enum { MAX_HOTSPOTS = 4 };
static const double least_hot_share = 0.05;

static Kernel gather_kernel(Profile *profile, const jitcu_kernel_profile *counted)
{
    const unsigned *block = counted->block;
    Kernel kernel = {.profile = counted,
                     .occupancy = jitcu_gpu_occupancy(profile->gpu, block[0] * block[1] * block[2],
                                                      counted->registers, counted->shared_bytes),
                     .cycles = cycles_of(counted->counters)};
    const jitcu_line_profile *counts;
    for (size_t i = 0; (counts = jitcu_profile_line(counted, i)); i++) {
        Line line = {.kernel = counted, .profile = counts};
        advise(&profile->arena, profile->gpu, &line);
        VEC_PUSH(&profile->arena, kernel.lines, line);
    }
    return kernel;
}

/* A divergent branch costs little itself, but is to blame for what it wastes elsewhere. */
static double weight(const Line *line)
{
    return MAX(line->cycles, line->advice.items[0].waste);
}

static int by_weight(const void *left, const void *right)
{
    const Line *a = *(const Line *const *)left, *b = *(const Line *const *)right;
    if (weight(a) != weight(b))
        return weight(a) < weight(b) ? 1 : -1;
    return (a->profile->line > b->profile->line) - (a->profile->line < b->profile->line);
}

static void find_hotspots(Profile *profile)
{
    VEC_EACH (kernel, profile->kernels)
        VEC_EACH (line, kernel->lines)
            VEC_PUSH(&profile->arena, profile->hotspots, line);
    if (!profile->hotspots.count)
        return;
    const Line **lines = profile->hotspots.items;
    qsort(lines, profile->hotspots.count, sizeof *lines, by_weight);
    size_t count = MIN(profile->hotspots.count, MAX_HOTSPOTS);
    while (count > 1 && weight(lines[count - 1]) < least_hot_share * profile->cycles)
        count--;
    profile->hotspots.count = count;
}

static int profile_finish(const Invocation *invocation, jitcu_context *context, int status)
{
    Profile profile = {.context = context, .gpu = jitcu_context_gpu(context)};
    const jitcu_kernel_profile *counted;
    for (size_t i = 0; (counted = jitcu_profile_kernel(context, i)); i++) {
        VEC_PUSH(&profile.arena, profile.kernels, gather_kernel(&profile, counted));
        profile.cycles += VEC_LAST(profile.kernels).cycles;
    }
    find_hotspots(&profile);
    profile_print(&profile);
    bool written = true;
    if (invocation->json_path)
        written &= report_write_json(invocation->json_path, profile_json(&profile));
    if (invocation->html_path)
        written &= profile_write_html(&profile, invocation->html_path);
    arena_free(&profile.arena);
    arena_free(&profile.sources.arena);
    return written ? status : EXIT_FAILURE;
}

static const Option options[] = {
    {"--json", "OUT", OPTION_OUTPUT, FIELD(json_path), "also write all counts to OUT"},
    {"--html", "OUT", OPTION_OUTPUT, FIELD(html_path), "also write a self-contained page to OUT"},
    {0},
};

const Subcommand profile_command = {
    .name = "profile",
    .usage = "FILE... [--json OUT] [--html OUT] [-- ARGS]",
    .summary = "Run a program and count what a GPU would do, by kernel and source line",
    .details = "The report goes to stderr. --gpu chooses whose rules apply.\n",
    .options = options,
    .mode = JITCU_MODE_PROFILE,
    .main = run_program,
    .finish = profile_finish,
};
