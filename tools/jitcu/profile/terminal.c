/* terminal.c: the profile as text: the costliest lines with advice, then each kernel's counts. */
#include "tools/jitcu/profile/profile.h"

enum { PAGE_WIDTH = 100, ADVICE_INDENT = 7, MAX_LISTED_LINES = 12, QUOTE_WIDTH = 60 };
static const double least_listed_share = 0.01;

/* Breaks the text between words, and indents its further lines to stand under its first. */
static void print_wrapped(const char *label, const char *text)
{
    int indent = fprintf(stderr, "%*s%s", ADVICE_INDENT, "", label), column = indent;
    while (*text) {
        int length = (int)strcspn(text, " ");
        if (column > indent && column + 1 + length > PAGE_WIDTH)
            column = fprintf(stderr, "\n%*s", indent, "") - 1;
        column += fprintf(stderr, " %.*s", length, text);
        text += length + strspn(text + length, " ");
    }
    fputc('\n', stderr);
}

static void print_hotspot(Profile *profile, const Line *line)
{
    const jitcu_line_profile *counts = line->profile;
    fprintf(stderr, "\n%4.0f%%  %s:%u, in %s\n", 100 * ratio(line->cycles, profile->cycles),
            counts->file, counts->line, line->kernel->name);
    const char *quote = sources_quote(&profile->sources, counts->file, counts->line);
    if (*quote)
        fprintf(stderr, "%*s%s\n", ADVICE_INDENT, "", quote);
    VEC_EACH (advice, line->advice) {
        print_wrapped("cause: ", advice->cause);
        print_wrapped("remedy:", advice->remedy);
    }
}

static const char *shape(Arena *arena, const unsigned size[3])
{
    if (size[2] > 1)
        return arena_printf(arena, "%ux%ux%u", size[0], size[1], size[2]);
    return arena_printf(arena, size[1] > 1 ? "%ux%u" : "%u", size[0], size[1]);
}

static void print_traffic(Profile *profile, const jitcu_traffic *traffic, jitcu_traffic_kind kind)
{
    static const char *const words[JITCU_TRAFFIC_KINDS][2] = {
        {"global loads", "sectors"},    {"global stores", "sectors"},
        {"shared loads", "wavefronts"}, {"shared stores", "wavefronts"},
        {"constant reads", "passes"},   {"atomics", "operations"},
        {"texture fetches", "texels"},
    };
    Arena *arena = &profile->arena;
    fprintf(stderr, "  %-16s%13s requests %13s %-10s", words[kind][0],
            with_commas(arena, traffic->requests), with_commas(arena, traffic->cost),
            words[kind][1]);
    if (kind != JITCU_TEXTURE)
        fprintf(stderr, " %5.1fx the ideal", ratio(traffic->cost, traffic->ideal));
    if ((kind == JITCU_SHARED_LOAD || kind == JITCU_SHARED_STORE) && traffic->cost > traffic->ideal)
        fprintf(stderr, ", %s conflicts", with_commas(arena, traffic->cost - traffic->ideal));
    if (traffic->transactions && profile->gpu->major == 1)
        fprintf(stderr, ", %s transactions", with_commas(arena, traffic->transactions));
    fputc('\n', stderr);
}

static void print_totals(Profile *profile, const Kernel *kernel)
{
    Arena *arena = &profile->arena;
    const jitcu_kernel_profile *counted = kernel->profile;
    const jitcu_counters *counters = counted->counters;
    fprintf(stderr, "\n%s: %s launch%s, grid %s, block %s, %.0f%% of all cost\n", counted->name,
            with_commas(arena, counted->launches), counted->launches == 1 ? "" : "es",
            shape(arena, counted->grid), shape(arena, counted->block),
            100 * ratio(kernel->cycles, profile->cycles));
    if (counted->is_approximate)
        fputs("  It ran on the scalar engine, so its warps are inferred.\n", stderr);
    fprintf(stderr, "  %-16s%12.0f%% limited by %s; about %u registers, %s shared bytes\n",
            "occupancy", 100 * kernel->occupancy.fraction, kernel->occupancy.limiter,
            counted->registers, with_commas(arena, counted->shared_bytes));
    for (int kind = 0; kind < JITCU_TRAFFIC_KINDS; kind++)
        if (counters->traffic[kind].requests)
            print_traffic(profile, &counters->traffic[kind], kind);
    fprintf(stderr, "  %-16s%13s with %.1f of 32 lanes active; %s of %s branches diverge\n",
            "instructions", with_commas(arena, counters->instructions),
            ratio(counters->lane_instructions, counters->instructions),
            with_commas(arena, counters->divergent_branches),
            with_commas(arena, counters->branches));
    if (counters->flops)
        fprintf(stderr, "  %-16s%13s at %.2f per byte; the GPU's peak needs %.1f\n",
                "float operations", with_commas(arena, counters->flops), flops_per_byte(counters),
                jitcu_gpu_peak_flops(profile->gpu) / jitcu_gpu_peak_bandwidth(profile->gpu));
}

/* "32/4": what a request of either kind costs on average, and what it would ideally. */
static const char *per_request(Arena *arena, const jitcu_counters *counters,
                               jitcu_traffic_kind load)
{
    const jitcu_traffic *loads = &counters->traffic[load], *stores = loads + 1;
    uint64_t requests = loads->requests + stores->requests;
    if (!requests)
        return "";
    return arena_printf(arena, "%.3g/%.3g", ratio(loads->cost + stores->cost, requests),
                        ratio(loads->ideal + stores->ideal, requests));
}

static bool is_listed(const Kernel *kernel, const Line *line)
{
    size_t costlier = 0;
    VEC_EACH (other, kernel->lines)
        costlier += other->cycles > line->cycles || (other->cycles == line->cycles && other < line);
    return costlier < MAX_LISTED_LINES && line->cycles >= least_listed_share * kernel->cycles;
}

static void print_lines(Profile *profile, const Kernel *kernel)
{
    Arena *arena = &profile->arena;
    fprintf(stderr, "\n  %5s %5s %6s %9s %10s  %s\n", "line", "cost", "lanes", "sectors",
            "wavefronts", "source");
    VEC_EACH (line, kernel->lines) {
        if (!is_listed(kernel, line))
            continue;
        const jitcu_counters *counters = line->profile->counters;
        const char *quote =
            sources_quote(&profile->sources, line->profile->file, line->profile->line);
        fprintf(stderr, "  %5u %4.0f%% %6.1f %9s %10s  %.*s\n", line->profile->line,
                100 * ratio(line->cycles, kernel->cycles),
                ratio(counters->lane_instructions, counters->instructions),
                per_request(arena, counters, JITCU_GLOBAL_LOAD),
                per_request(arena, counters, JITCU_SHARED_LOAD), QUOTE_WIDTH, quote);
    }
}

void profile_print(Profile *profile)
{
    if (!profile->kernels.count) {
        fputs("jitcu profile: no kernel was launched\n", stderr);
        return;
    }
    fprintf(stderr, "\nThe lines that would cost most on %s (%s):\n", profile->gpu->arch,
            profile->gpu->card);
    VEC_EACH (line, profile->hotspots)
        print_hotspot(profile, *line);
    VEC_EACH (kernel, profile->kernels) {
        print_totals(profile, kernel);
        print_lines(profile, kernel);
    }
}
