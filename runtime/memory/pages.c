/* pages.c: small pieces are cut from slabs and reused by size class; a large one is a mapping of
 * its own. Both lie in huge pages where the system has them. */
#include "runtime/memory/pages.h"

#include "support/common.h"

#include <stdlib.h>
#include <sys/mman.h>

enum {
    HUGE_PAGE = 2 << 20,
    MARGIN = 256 << 10, /* mapped on both sides of a slab or a large piece */
    SLAB = 8 * HUGE_PAGE,
    LARGEST_SMALL = 1 << 20,
    /* Large arrays that began at the same offset in their pages would compete for the same cache
     * sets, index for index. Each begins a few pages and lines after the one before. */
    STAGGER = 3 * 4096 + 5 * PAGES_ALIGNMENT,
    STAGGER_STEPS = 16,
};

static bool push(AddressStack *stack, char *address)
{
    if (stack->count == stack->capacity) {
        size_t capacity = MAX(16, 2 * stack->capacity);
        char **items = reallocarray(stack->items, capacity, sizeof *items);
        if (!items)
            return false;
        stack->items = items;
        stack->capacity = capacity;
    }
    stack->items[stack->count++] = address;
    return true;
}

/* `size` bytes, a multiple of HUGE_PAGE, from such a boundary on, between two margins. */
static char *map_region(size_t size)
{
    size_t padded = MARGIN + size + MARGIN;
    char *mapping =
        mmap(NULL, padded + HUGE_PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping == MAP_FAILED)
        return NULL;
    char *region = (char *)round_up((uintptr_t)mapping + MARGIN, HUGE_PAGE);
    size_t unused_before = region - MARGIN - mapping;
    if (unused_before)
        munmap(mapping, unused_before);
    munmap(region + size + MARGIN, HUGE_PAGE - unused_before);
    madvise(region, size, MADV_HUGEPAGE);
    return region;
}

static void unmap_region(char *region, size_t size)
{
    munmap(region - MARGIN, MARGIN + size + MARGIN);
}

static void *take_large(Pages *pages, size_t size)
{
    if (size > SIZE_MAX / 2)
        return NULL;
    size_t offset = pages->large_count++ % STAGGER_STEPS * STAGGER;
    char *region = map_region(round_up(offset + size, HUGE_PAGE));
    return region ? region + offset : NULL;
}

static void give_back_large(char *piece, size_t size)
{
    size_t offset = (uintptr_t)piece % HUGE_PAGE;
    unmap_region(piece - offset, round_up(offset + size, HUGE_PAGE));
}

typedef struct SizeClass {
    unsigned index;
    size_t bytes;
} SizeClass;

/* Classes are 1 to 8 units of PAGES_ALIGNMENT, then four to each doubling: 10, 12, 14, 16, 20... */
static SizeClass size_class(size_t size)
{
    size_t units = divide_up(size, PAGES_ALIGNMENT);
    unsigned shift = 0;
    while (divide_up(units, 1u << shift) > 8)
        shift++;
    size_t steps = divide_up(units, 1u << shift);
    return (SizeClass){4 * shift + steps - 1, (steps << shift) * PAGES_ALIGNMENT};
}

static bool add_slab(Pages *pages)
{
    char *slab = map_region(SLAB);
    if (!slab)
        return false;
    if (!push(&pages->slabs, slab)) {
        unmap_region(slab, SLAB);
        return false;
    }
    pages->cut = 0;
    return true;
}

static void *take_small(Pages *pages, SizeClass class)
{
    AddressStack *spare = &pages->spare[class.index];
    if (spare->count)
        return spare->items[--spare->count];
    size_t bytes = class.bytes + PAGES_ALIGNMENT;
    if ((!pages->slabs.count || pages->cut + bytes > SLAB) && !add_slab(pages))
        return NULL;
    char *piece = pages->slabs.items[pages->slabs.count - 1] + pages->cut;
    pages->cut += bytes;
    return piece;
}

void *pages_take(Pages *pages, size_t size)
{
    return size > LARGEST_SMALL ? take_large(pages, size) : take_small(pages, size_class(size));
}

void pages_give_back(Pages *pages, void *piece, size_t size)
{
    /* Without memory to note a small piece in, it merely stays unused until its slab goes. */
    if (size > LARGEST_SMALL)
        give_back_large(piece, size);
    else
        push(&pages->spare[size_class(size).index], piece);
}

bool pages_in_slab(const Pages *pages, const void *address)
{
    for (size_t i = 0; i < pages->slabs.count; i++)
        if ((uintptr_t)address - (uintptr_t)pages->slabs.items[i] < SLAB)
            return true;
    return false;
}

void pages_free(Pages *pages)
{
    for (size_t i = 0; i < pages->slabs.count; i++)
        unmap_region(pages->slabs.items[i], SLAB);
    free(pages->slabs.items);
    for (size_t i = 0; i < PAGES_SIZE_CLASSES; i++)
        free(pages->spare[i].items);
    *pages = (Pages){0};
}
