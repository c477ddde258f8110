/* site.h: what the events of an instrumented kernel mean. JitEvent.site is an index into this
 * table, which is plain bytes, so that the cache can keep it with the code. */
#ifndef JIT_INSTRUMENT_SITE_H
#define JIT_INSTRUMENT_SITE_H

#include "support/diag.h"

#include <stdbool.h>
#include <stdint.h>

/* An event comes before its operation unless it says otherwise. After each: `first`, `second`. */
typedef enum SiteKind {
    /* The address; the length if `size` is 0, else when checking the pointer that was indexed.
     * The checker skips a lane's access by zeroing its `first`. */
    SITE_LOAD,
    SITE_STORE,
    SITE_UPDATE,  /* an atomic read-modify-write */
    SITE_BARRIER, /* of the block, or of the grid */
    /* Only when profiling. */
    SITE_TEXTURE, /* a fetch */
    SITE_BRANCH,  /* the way that each lane goes */
    SITE_BLOCK,   /* counts a basic block that has no other event */
    /* Only when checking. */
    SITE_WARP, /* the lanes named; for a shuffle, the lane read */
    SITE_FENCE,
    SITE_ACQUIRE, /* after an access that may see another thread's signal: its address */
    SITE_LOCAL,   /* a local variable, whose address is handed around, begins: that address */
    SITE_OVERRUN, /* a local variable was indexed out of bounds: the offset, the length */
    SITE_KIND_COUNT
} SiteKind;

typedef enum SiteOrder { ORDER_PLAIN, ORDER_VOLATILE, ORDER_ATOMIC } SiteOrder;

/* Where an address is known to point. */
typedef enum SiteSpace { SPACE_ANY, SPACE_GLOBAL, SPACE_SHARED, SPACE_CONSTANT } SiteSpace;

/* Text is an offset from the start of the table; 0 is none. */
typedef struct SitePlace {
    uint32_t file, line, column;
} SitePlace;

enum { NO_PARAM = UINT32_MAX };

typedef struct Site {
    SiteKind kind;
    SitePlace place;
    SiteOrder order;
    SiteSpace space;
    uint32_t size;       /* of an access, or of a local variable */
    uint32_t width;      /* of the aligned pieces in which a GPU would make the access */
    uint32_t param;      /* the offset of the argument that an address derives from, or NO_PARAM */
    uint32_t name;       /* of the variable that is accessed, if the code shows it */
    bool reads, writes;  /* an exchange whose result is dropped does not count as reading */
    bool merges_bits;    /* nor does the load that setting a bit-field begins with */
    bool is_undisturbed; /* a shared load, with no store to its array between the same barriers */
    bool is_shuffle, is_device_wide;
    /* Sets of barriers: the one that this is, those that a thread can reach from here, and those
     * of them that lie ahead rather than in a loop's next turn. One bit may stand for several. */
    uint64_t barrier, reaches, ahead;
} Site;

/* Arithmetic of one source line that a warp does whenever it passes a site. */
typedef struct SiteWork {
    uint32_t site;
    SitePlace place;
    uint32_t instructions, branches, flops;
} SiteWork;

/* The sites are followed by the work, and then by the text. */
typedef struct SiteTable {
    uint32_t site_count, work_count;
    Site sites[];
} SiteTable;

static inline bool site_is_access(const Site *site)
{
    return site->kind <= SITE_UPDATE;
}

static inline const SiteWork *site_work(const SiteTable *table)
{
    return (const SiteWork *)(table->sites + table->site_count);
}

static inline const char *site_text(const SiteTable *table, uint32_t text)
{
    return text ? (const char *)table + text : NULL;
}

static inline Place site_place(const SiteTable *table, SitePlace place)
{
    return (Place){
        .file = site_text(table, place.file), .line = place.line, .column = place.column};
}

#endif
