//! The slow paths of allocation, the barrier and polls. They save every register on the stack, where the collector
//! sees it, so that generated code need not treat them as calls.

use core::arch::naked_asm;

use crate::native::thread::Thread;

macro_rules! stub {
    ($name:ident calls $function:path $(, then $finish:literal)?) => {
        #[unsafe(naked)]
        #[unsafe(no_mangle)]
        extern "C" fn $name() {
            naked_asm!(
                ".cfi_startproc",
                "push rbp",
                ".cfi_def_cfa_offset 16",
                ".cfi_offset rbp, -16",
                "mov rbp, rsp",
                ".cfi_def_cfa_register rbp",
                ".irp register, rax, rcx, rdx, rsi, rdi, r8, r9, r10, r11", "push \\register", ".endr",
                "sub rsp, 256",
                "and rsp, -16",
                ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15", "movaps [rsp + 16 * \\n], xmm\\n", ".endr",
                "mov rdi, r15",
                "mov rsi, [rbp + 16]",
                "call {function}",
                $($finish,)?
                ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15", "movaps xmm\\n, [rsp + 16 * \\n]", ".endr",
                "lea rsp, [rbp - 72]",
                ".irp register, r11, r10, r9, r8, rdi, rsi, rdx, rcx, rax", "pop \\register", ".endr",
                "pop rbp",
                ".cfi_def_cfa rsp, 8",
                "ret",
                ".cfi_endproc",
                function = sym $function,
            )
        }
    };
}

extern "C" fn poll(thread: &Thread) {
    thread.poll();
}

stub!(play_allocate_stub calls super::allocate_slowly, then "mov [rbp + 16], rax");
stub!(play_remember_stub calls super::barrier::remember);
stub!(play_poll_stub calls poll);
