/* layout.c: where the members of a struct or union lie. */
#include "frontend/native/ast/type.h"

typedef struct Layout {
    Tag *record;
    uint32_t pack;
    uint64_t end; /* in bits */
} Layout;

/* A bit-field is accessed through the smallest aligned integer that holds it, so that a store
 * touches no more neighbours than it must. */
static void choose_access(Member *member, uint64_t position, bool may_straddle)
{
    uint64_t first = position / 8, last = (position + MAX(member->bit_width, 1) - 1) / 8, size = 1;
    while (!may_straddle && first / size != last / size)
        size *= 2;
    member->offset = first / size * size;
    member->access_size = may_straddle ? last - first + 1 : size;
    member->bit_offset = position - 8 * member->offset;
    member->align = size;
}

static uint64_t place_bit_field(Layout *layout, Member *member, uint64_t position)
{
    uint64_t unit = 8 * type_size(member->type), width = member->bit_width;
    bool may_straddle = member->is_packed || layout->pack;
    if (width == 0 || (!may_straddle && position / unit != (position + width - 1) / unit))
        position = round_up(position, unit);
    choose_access(member, position, may_straddle);
    return position + width;
}

static void place_member(Layout *layout, Member *member)
{
    Tag *record = layout->record;
    uint32_t align = MAX(member->is_packed ? 1 : type_align(member->type), member->align);
    if (layout->pack)
        align = MIN(align, layout->pack);
    uint64_t position = record->is_union ? 0 : layout->end;
    if (member->is_bit_field) {
        position = place_bit_field(layout, member, position);
    } else {
        member->align = align;
        member->offset = round_up(divide_up(position, 8), align);
        position = 8 * (member->offset + type_size(member->type));
    }
    layout->end = MAX(layout->end, position);
    if (member->name || !member->is_bit_field)
        record->align = MAX(record->align, align);
    record->holds_dim3 |= !record->is_union && type_holds_dim3(member->type);
}

void lay_out_record(Tag *record, bool is_packed, uint32_t pack, uint32_t least_align)
{
    Layout layout = {.record = record, .pack = pack};
    record->align = MAX(least_align, 1);
    VEC_EACH (member, record->members) {
        member->is_packed |= is_packed;
        place_member(&layout, member);
    }
    record->size = round_up(divide_up(layout.end, 8), record->align);
    record->is_complete = true;
}
