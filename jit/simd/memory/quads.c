/* quads.c: accesses to four neighbouring 32-bit words for each lane, as of a float4. Each lane's
 * four are one 16-byte access, wherever it lies, and a 4x4 transpose within each 16 bytes of the
 * registers sorts the words. Those are the cheapest shuffles that x86 has. */
#include "jit/simd/memory/memory.h"

/* Within each four lanes, takes those that `pattern` names; 4 to 7 are the second vector's. */
static LLVMValueRef within_fours(Emitter *e, LLVMValueRef a, LLVMValueRef b,
                                 const int pattern[QUAD])
{
    int indices[MAX_LANES];
    FOR_LANES (lane, e->lanes) {
        int from = pattern[lane % QUAD];
        indices[lane] = (int)(lane - lane % QUAD + from % QUAD + (from < QUAD ? 0 : e->lanes));
    }
    return shuffle(e, a, b, indices, e->lanes);
}

static void transpose(Emitter *e, LLVMValueRef rows[QUAD])
{
    static const int words[2][QUAD] = {{0, 4, 1, 5}, {2, 6, 3, 7}};
    static const int pairs[2][QUAD] = {{0, 1, 4, 5}, {2, 3, 6, 7}};
    LLVMValueRef mixed[2][2];
    for (int half = 0; half < 2; half++)
        for (int pair = 0; pair < 2; pair++)
            mixed[half][pair] = within_fours(e, rows[2 * pair], rows[2 * pair + 1], words[half]);
    for (int row = 0; row < QUAD; row++)
        rows[row] = within_fours(e, mixed[row / 2][0], mixed[row / 2][1], pairs[row % 2]);
}

/* Row r holds the words of the lanes r, r + 4, r + 8 and so on. */
void load_quads(Emitter *e, const Access *access, int64_t distance, LLVMValueRef words[QUAD])
{
    LLVMTypeRef type = LLVMVectorType(access->type, QUAD);
    for (unsigned row = 0; row < QUAD; row++) {
        LLVMValueRef pieces[MAX_LANES / QUAD];
        for (unsigned lane = row; lane < e->lanes; lane += QUAD) {
            LLVMValueRef address = ir_byte_offset(e->ir, lane_address(e, access, lane), distance);
            pieces[lane / QUAD] = move(e, access, address, type, NULL);
        }
        words[row] = concatenate(e, pieces, e->lanes / QUAD);
    }
    transpose(e, words);
}

void store_quads(Emitter *e, const Access *access, int64_t distance, LLVMValueRef words[QUAD])
{
    transpose(e, words);
    FOR_LANES (lane, e->lanes)
        move(e, access, ir_byte_offset(e->ir, lane_address(e, access, lane), distance), NULL,
             slice(e, words[lane % QUAD], lane - lane % QUAD, QUAD));
}
