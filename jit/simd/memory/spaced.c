/* spaced.c: accesses whose lanes are at known offsets, but not neighbours: the fields of an array
 * of structs, every other element, a reversed row, a column. If they lie close together, they are
 * one wide access and shuffles, and the accesses to a struct's other fields join in. The rest are
 * left to unrolled.c. */
#include "jit/simd/memory/memory.h"

enum {
    MAX_MEMBERS = 8,
    MAX_WINDOW = MAX_MEMBERS * MAX_LANES, /* elements */
    SPARSEST = 4,                         /* elements loaded for each one that is wanted */
    LOOK_AHEAD = 256,                     /* instructions */
};

/* Accesses of one kind, in one block, whose addresses are constant distances apart. */
typedef struct Group {
    Access first;
    unsigned count, visit;
    LLVMValueRef members[MAX_MEMBERS];
    LLVMValueRef last;              /* of them in the block */
    int64_t distances[MAX_MEMBERS]; /* from the first */
    unsigned warp;                  /* lanes in all */
    unsigned lanes;                 /* that share a window */
    bool is_quad; /* then there is no window, and `members` are in the order of their addresses */
} Group;

/* The elements that the lanes from `first` on touch, counted from that lane's own. */
typedef struct Window {
    int64_t start, length;
} Window;

static int64_t element_of(const Group *group, unsigned member, unsigned lane)
{
    const int64_t *offsets = group->first.shape->offsets;
    int64_t bytes = offsets[lane] - offsets[lane - lane % group->lanes] + group->distances[member];
    return bytes / group->first.size;
}

static Window window_of(const Group *group, unsigned first)
{
    int64_t low = 0, high = 0;
    for (unsigned member = 0; member < group->count; member++)
        for (unsigned lane = first; lane < first + group->lanes; lane++) {
            low = MIN(low, element_of(group, member, lane));
            high = MAX(high, element_of(group, member, lane));
        }
    return (Window){low, high - low + 1};
}

/* For each element of the window, which lane of which member it is, or -1. Returns how many are. */
static unsigned find_owners(const Group *group, unsigned first, Window window, int *owners)
{
    unsigned owned = 0;
    for (int64_t i = 0; i < window.length; i++)
        owners[i] = -1;
    for (unsigned member = 0; member < group->count; member++)
        for (unsigned lane = first; lane < first + group->lanes; lane++) {
            int *owner = &owners[element_of(group, member, lane) - window.start];
            owned += *owner < 0;
            *owner = (int)(member * group->warp + lane);
        }
    return owned;
}

/* A load may take in the gaps, which lie in the same object. A store must fill its window. */
static bool is_dense(const Group *group)
{
    FOR_LANES (lane, group->warp) {
        int64_t offset = group->first.shape->offsets[lane];
        if (offset % group->first.size || offset > INT32_MAX || offset < INT32_MIN)
            return false;
    }
    for (unsigned first = 0; first < group->warp; first += group->lanes) {
        Window window = window_of(group, first);
        int64_t wanted = (int64_t)group->count * group->lanes;
        int owners[MAX_WINDOW];
        if (window.length > MIN(MAX_WINDOW, wanted * SPARSEST))
            return false;
        if (group->first.stored &&
            (window.length != wanted || find_owners(group, first, window, owners) != wanted))
            return false;
    }
    return true;
}

static bool choose_windows(const Emitter *e, Group *group)
{
    group->lanes = e->lanes;
    if (!group->first.shape->by_run && is_dense(group))
        return true;
    group->lanes = e->run;
    return is_dense(group);
}

/* Loads move up to the first of their group and stores down to the last, so nothing that could tell
 * may stand between. */
static bool stops_search(const Group *group, LLVMValueRef instruction)
{
    bool harmless_load = ir_opcode(instruction) == LLVMLoad && !is_communication(instruction) &&
                         !group->first.stored;
    return !harmless_load && !is_computation(instruction);
}

static const Group *group_of(const Emitter *e, LLVMValueRef instruction)
{
    const Group *group = map_get(&e->groups, instruction);
    return group && group->visit == e->visit ? group : NULL;
}

static bool try_join(Emitter *e, Group *group, const AddressKey *key, LLVMValueRef candidate)
{
    const Access *first = &group->first;
    if (ir_opcode(candidate) != ir_opcode(first->instruction) || is_communication(candidate) ||
        ir_size_of(e->ir, accessed_type(candidate)) != first->size ||
        accessed_type(candidate) == e->ir->ptr || first->type == e->ir->ptr ||
        find_pattern(e->analysis, candidate).kind != PATTERN_SPACED || group_of(e, candidate))
        return false;
    AddressKey other = address_key(e->analysis, accessed_address(candidate));
    int64_t distance = (int64_t)((uint64_t)other.constant - key->constant);
    if (other.pointer != key->pointer || other.index != key->index || other.scale != key->scale ||
        distance % first->size || distance <= -(int64_t)MAX_MEMBERS * first->size ||
        distance >= (int64_t)MAX_MEMBERS * first->size)
        return false;
    group->members[group->count] = candidate;
    group->distances[group->count++] = distance;
    return true;
}

/* Keeps only the first four members, if they are neighbouring words. */
static bool choose_quad(Group *group)
{
    if (group->count < QUAD || group->first.size != sizeof(uint32_t))
        return false;
    int64_t lowest = 0;
    for (unsigned member = 0; member < QUAD; member++)
        lowest = MIN(lowest, group->distances[member]);
    Group quad = *group;
    unsigned filled = 0;
    for (unsigned member = 0; member < QUAD; member++) {
        uint64_t word = (group->distances[member] - lowest) / sizeof(uint32_t);
        if (word >= QUAD)
            return false;
        filled |= 1U << word;
        quad.members[word] = group->members[member];
        quad.distances[word] = group->distances[member];
    }
    if (filled != (1U << QUAD) - 1)
        return false;
    quad.last = group->members[QUAD - 1];
    quad.count = QUAD;
    quad.is_quad = true;
    *group = quad;
    return true;
}

static Group gather_group(Emitter *e, const Access *access)
{
    Group group = {.first = *access,
                   .count = 1,
                   .warp = e->lanes,
                   .visit = e->visit,
                   .members = {access->instruction}};
    AddressKey key = address_key(e->analysis, access->address);
    LLVMValueRef next = access->instruction;
    for (unsigned i = 0; i < LOOK_AHEAD && group.count < MAX_MEMBERS; i++) {
        next = LLVMGetNextInstruction(next);
        if (!try_join(e, &group, &key, next) && stops_search(&group, next))
            break;
    }
    /* AVX-512 shuffles two whole registers at once, which suits windows. */
    bool prefers_window = e->target->has_scatter && choose_windows(e, &group);
    if (!prefers_window && choose_quad(&group))
        return group;
    while (group.count && !choose_windows(e, &group))
        group.count--;
    group.last = group.count ? group.members[group.count - 1] : NULL;
    return group;
}

static LLVMValueRef window_address(Emitter *e, const Group *group, unsigned first, Window window)
{
    return ir_byte_offset(e->ir, lane_address(e, &group->first, first),
                          window.start * group->first.size);
}

static void load_windows(Emitter *e, const Group *group, LLVMValueRef *values)
{
    LLVMValueRef pieces[MAX_MEMBERS][MAX_RUNS];
    for (unsigned first = 0; first < e->lanes; first += group->lanes) {
        Window window = window_of(group, first);
        LLVMValueRef wide = move(e, &group->first, window_address(e, group, first, window),
                                 LLVMVectorType(group->first.type, window.length), NULL);
        for (unsigned member = 0; member < group->count; member++) {
            int indices[MAX_LANES];
            for (unsigned i = 0; i < group->lanes; i++)
                indices[i] = (int)(element_of(group, member, first + i) - window.start);
            pieces[member][first / group->lanes] = shuffle(e, wide, NULL, indices, group->lanes);
        }
    }
    for (unsigned member = 0; member < group->count; member++)
        values[member] = concatenate(e, pieces[member], e->lanes / group->lanes);
}

static void load_group(Emitter *e, const Group *group)
{
    LLVMValueRef values[MAX_MEMBERS];
    if (group->is_quad)
        load_quads(e, &group->first, group->distances[0], values);
    else
        load_windows(e, group, values);
    for (unsigned member = 0; member < group->count; member++) {
        LLVMValueRef load = group->members[member];
        define_as(e, load,
                  LLVMBuildBitCast(e->builder, values[member], warp_type(e, LLVMTypeOf(load)), ""));
    }
}

static void store_windows(Emitter *e, const Group *group, LLVMValueRef *values)
{
    unsigned count = group->count;
    for (; !is_power_of_two(count); count++)
        values[count] = LLVMGetPoison(LLVMTypeOf(values[0]));
    LLVMValueRef all = concatenate(e, values, count);
    for (unsigned first = 0; first < e->lanes; first += group->lanes) {
        Window window = window_of(group, first);
        int owners[MAX_WINDOW];
        find_owners(group, first, window, owners);
        move(e, &group->first, window_address(e, group, first, window), NULL,
             shuffle(e, all, NULL, owners, window.length));
    }
}

static void store_group(Emitter *e, const Group *group)
{
    LLVMValueRef values[MAX_MEMBERS];
    for (unsigned member = 0; member < group->count; member++)
        values[member] =
            LLVMBuildBitCast(e->builder, vector_of(e, LLVMGetOperand(group->members[member], 0)),
                             warp_type(e, group->first.type), "");
    if (group->is_quad)
        store_quads(e, &group->first, group->distances[0], values);
    else
        store_windows(e, group, values);
}

bool continue_group(Emitter *e, LLVMValueRef instruction)
{
    const Group *group = group_of(e, instruction);
    if (!group)
        return false;
    if (group->first.stored && instruction == group->last)
        store_group(e, group);
    return true;
}

void emit_spaced(Emitter *e, const Access *access)
{
    Group found = e->full || !access->stored ? gather_group(e, access) : (Group){0};
    if (!found.count) {
        LLVMValueRef loaded = emit_unrolled(e, access);
        if (loaded)
            define_as(e, access->instruction, loaded);
        return;
    }
    Group *group = arena_copy(e->arena, &found, sizeof found);
    for (unsigned member = 0; member < group->count; member++)
        map_put(e->arena, &e->groups, group->members[member], group);
    if (access->stored)
        continue_group(e, access->instruction);
    else
        load_group(e, group);
}
