/* Moves all later code SHIFT bytes past the start of a cache line. Linkers put this section first. */

	.section .text.unlikely, "ax"
	.p2align 6
	.skip 64 + SHIFT

	.section .note.GNU-stack, ""
