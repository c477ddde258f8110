/* unit.h: what every phase of one translation unit shares: memory, names, source files, and the way
 * out. The first error ends the unit: it is recorded, and control returns to unit_run. */
#ifndef FRONTEND_NATIVE_UNIT_H
#define FRONTEND_NATIVE_UNIT_H

#include "frontend/frontend.h"
#include "frontend/native/limits.h"
#include "support/map.h"

#include <setjmp.h>

/* Every byte of every source has a number of its own. Zero is nowhere. */
typedef uint32_t Location;

/* A spelling, stored once, with what it means at this point of the unit. */
typedef struct Name {
    struct Name *next;
    struct Macro *macro;
    struct Symbol *local, *global; /* innermost first */
    uint32_t hash, length;
    uint16_t keyword; /* a TokenKind, or zero */
    char text[];
} Name;

typedef enum Origin {
    ORIGIN_USER,
    ORIGIN_CUDA,   /* our CUDA headers */
    ORIGIN_NATIVE, /* our part of the standard headers */
    ORIGIN_SYSTEM, /* the system's headers, which are read as C */
} Origin;

/* From `offset` on, as #line says, the file has another name and lines are numbered differently. */
typedef struct LineMark {
    uint32_t offset;
    int shift;
    const char *path;
} LineMark;

typedef struct Source {
    const char *path;
    const char *text; /* decoded, with continued lines joined */
    Location start;
    uint32_t length;
    Origin origin;
    VEC(uint32_t) joints;      /* where a continued line began */
    VEC(uint32_t) line_starts; /* filled when first needed */
    VEC(LineMark) marks;
} Source;

typedef struct Unit {
    Arena arena;
    const FrontendInput *input;
    FrontendOutput *output;
    Diagnostics *diag;
    bool is_c, is_cuda;
    VEC(Source *) sources;
    Name **names;
    uint32_t name_count, name_buckets;
    unsigned nesting;
    jmp_buf escape;
} Unit;

/* Runs phase(unit, argument), and returns whether it ended without an error. */
bool unit_run(Unit *unit, void (*phase)(Unit *, void *), void *argument);

#define PRINTS(format_index) __attribute__((format(printf, format_index, format_index + 1)))
_Noreturn void unit_fail(Unit *unit, Location where, const char *format, ...) PRINTS(3);
/* For input that may be valid, but is not in the dialect. */
_Noreturn void unit_unsupported(Unit *unit, Location where, const char *construct);
_Noreturn void unit_past_limit(Unit *unit, Location where, const char *what, uint64_t limit);
/* For an error with notes: report each, then stop. */
void unit_report(Unit *unit, Severity severity, Location where, const char *format, ...) PRINTS(4);
_Noreturn void unit_stop(Unit *unit);

/* Bracket each step of a recursion whose depth the input decides. */
static inline void unit_enter(Unit *unit, Location where)
{
    if (++unit->nesting > LIMIT_NESTING)
        unit_past_limit(unit, where, "levels of nesting", LIMIT_NESTING);
}

static inline void unit_leave(Unit *unit)
{
    unit->nesting--;
}

Name *intern_bytes(Unit *unit, const char *text, size_t length);
Name *intern(Unit *unit, const char *text);

static inline bool name_is(const Name *name, const char *text)
{
    return name && text_equal(name->text, text);
}

/* source.c */
Source *source_add(Unit *unit, const char *path, Bytes bytes, Origin origin);
Source *source_at(const Unit *unit, Location where);
Place source_place(Unit *unit, Location where);

#endif
