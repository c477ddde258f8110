/* findings.c: keeps each finding once, with a count. */
#include "runtime/check/findings.h"

#include "support/common.h"

static const char *const kind_names[] = {
    [FINDING_OUT_OF_BOUNDS] = "out-of-bounds",
    [FINDING_MISALIGNED] = "misaligned",
    [FINDING_USE_AFTER_FREE] = "use-after-free",
    [FINDING_HOST_POINTER] = "host-pointer",
    [FINDING_UNINITIALIZED] = "uninitialized",
    [FINDING_RACE] = "race",
    [FINDING_BARRIER_DIVERGENCE] = "barrier-divergence",
    [FINDING_WARP_MASK] = "warp-mask",
    [FINDING_LEAK] = "leak",
};

void findings_init(Findings *findings)
{
    *findings = (Findings){0};
    pthread_mutex_init(&findings->lock, NULL);
}

void findings_free(Findings *findings)
{
    arena_free(&findings->arena);
    pthread_mutex_destroy(&findings->lock);
}

static uint64_t hash_text(const char *text)
{
    uint64_t hash = 0xcbf29ce484222325u; /* FNV-1a */
    for (; text && *text; text++)
        hash = (hash ^ (unsigned char)*text) * 0x100000001b3u;
    return hash;
}

static uint64_t hash_line(Place place)
{
    return hash_text(place.file) + place.line;
}

jitcu_finding *findings_count(Findings *findings, FindingSite site)
{
    uint64_t one = hash_line(site.place), other = hash_line(site.other);
    uint64_t key[] = {site.kind, hash_text(site.kernel), MIN(one, other), MAX(one, other)};
    pthread_mutex_lock(&findings->lock);
    jitcu_finding *finding = string_map_get(&findings->by_site, (const char *)key, sizeof key);
    if (finding) {
        finding->count++;
        pthread_mutex_unlock(&findings->lock);
        return NULL;
    }
    Arena *arena = &findings->arena;
    finding = ARENA_NEW(arena, jitcu_finding);
    finding->kind = kind_names[site.kind];
    finding->kernel = site.kernel ? arena_strdup(arena, site.kernel) : NULL;
    finding->count = 1;
    string_map_put(arena, &findings->by_site, arena_copy(arena, key, sizeof key), sizeof key,
                   finding);
    return finding;
}

void findings_publish(Findings *findings, jitcu_finding *finding, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    finding->message = arena_vprintf(&findings->arena, format, arguments);
    va_end(arguments);
    VEC_PUSH(&findings->arena, findings->list, finding);
    pthread_mutex_unlock(&findings->lock);
}

jitcu_place findings_place(Findings *findings, Place place)
{
    const char *file = place.file ? arena_strdup(&findings->arena, place.file) : NULL;
    return (jitcu_place){file, place.line, place.column};
}

const jitcu_finding *findings_at(Findings *findings, size_t index)
{
    pthread_mutex_lock(&findings->lock);
    const jitcu_finding *finding =
        index < findings->list.count ? findings->list.items[index] : NULL;
    pthread_mutex_unlock(&findings->lock);
    return finding;
}
