/* fiber.c: the context switch, for the System V x86-64 calling convention.
 * swapcontext would cost a system call each time, for a signal mask that never changes. */
#include "jit/scalar/fiber.h"

/* What fiber_switch leaves on a parked stack. */
typedef struct SavedRegisters {
    const void *r15, *r14, *r13, *r12, *rbx, *rbp;
    void (*return_address)(void);
} SavedRegisters;

void fiber_start(void);

__asm__(".pushsection .text\n"
        ".globl fiber_switch, fiber_start\n"
        ".hidden fiber_switch, fiber_start\n"

        ".type fiber_switch, @function\n"
        "fiber_switch:\n"
        "    push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15\n"
        "    mov (%rdi), %rax\n"
        "    mov %rsp, (%rdi)\n"
        "    mov %rax, %rsp\n"
        "    pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp\n"
        "    ret\n"
        ".size fiber_switch, . - fiber_switch\n"

        ".type fiber_start, @function\n"
        "fiber_start:\n"
        "    .cfi_startproc\n"
        "    .cfi_undefined %rip\n" /* a debugger's backtrace ends here */
        "    mov %r12, %rdi\n"
        "    mov %r13, %rsi\n"
        "    call *%rbx\n"
        "    ud2\n"
        "    .cfi_endproc\n"
        ".size fiber_start, . - fiber_start\n"
        ".popsection\n");

void fiber_prepare(Fiber *fiber, char *stack_top, void *function, const void *first, void *second)
{
    SavedRegisters *saved = (SavedRegisters *)stack_top - 1;
    *saved = (SavedRegisters){
        .rbx = function, .r12 = first, .r13 = second, .return_address = fiber_start};
    fiber->parked = (char *)saved;
}
