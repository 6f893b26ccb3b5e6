//go:build !purego

// The kernels of kernels.go for AVX2, where one register holds all 256 lanes.
// That file says what each does. Nothing here checks an index.

#include "textflag.h"

#define UNLESS_VECTOR(portable) \
	CMPB ·vector(SB), $0; \
	JNE  2(PC);           \
	JMP  portable(SB)

#define BROADCAST(mask, x, y) \
	MOVQ         $mask, AX; \
	VMOVQ        AX, x;     \
	VPBROADCASTQ x, y

// SWAP exchanges the high blocks of a with the low blocks of b.
#define SWAP(step, mask, a, b) \
	VPSRLQ $step, a, Y8;  \
	VPXOR  b, Y8, Y8;     \
	VPAND  mask, Y8, Y8;  \
	VPXOR  Y8, b, b;      \
	VPSLLQ $step, Y8, Y8; \
	VPXOR  Y8, a, a

// SWAP8 runs three steps on the eight rows that start at SI, gap bytes apart.
#define SWAP8(gap, s4, s2, s1) \
	VMOVDQU (0*gap)(SI), Y0; VMOVDQU (1*gap)(SI), Y1; VMOVDQU (2*gap)(SI), Y2; VMOVDQU (3*gap)(SI), Y3; \
	VMOVDQU (4*gap)(SI), Y4; VMOVDQU (5*gap)(SI), Y5; VMOVDQU (6*gap)(SI), Y6; VMOVDQU (7*gap)(SI), Y7; \
	SWAP(s4, Y9, Y0, Y4);    SWAP(s4, Y9, Y1, Y5);    SWAP(s4, Y9, Y2, Y6);    SWAP(s4, Y9, Y3, Y7);    \
	SWAP(s2, Y10, Y0, Y2);   SWAP(s2, Y10, Y1, Y3);   SWAP(s2, Y10, Y4, Y6);   SWAP(s2, Y10, Y5, Y7);   \
	SWAP(s1, Y11, Y0, Y1);   SWAP(s1, Y11, Y2, Y3);   SWAP(s1, Y11, Y4, Y5);   SWAP(s1, Y11, Y6, Y7);   \
	VMOVDQU Y0, (0*gap)(SI); VMOVDQU Y1, (1*gap)(SI); VMOVDQU Y2, (2*gap)(SI); VMOVDQU Y3, (3*gap)(SI); \
	VMOVDQU Y4, (4*gap)(SI); VMOVDQU Y5, (5*gap)(SI); VMOVDQU Y6, (6*gap)(SI); VMOVDQU Y7, (7*gap)(SI)

// func transpose(m *[64]lanes)
TEXT ·transpose(SB), NOSPLIT, $0-8
	UNLESS_VECTOR(·transposeGo)
	MOVQ m+0(FP), SI
	BROADCAST(0x00000000ffffffff, X9, Y9)
	BROADCAST(0x0000ffff0000ffff, X10, Y10)
	BROADCAST(0x00ff00ff00ff00ff, X11, Y11)
	MOVQ $8, CX

far:
	SWAP8(256, 32, 16, 8)
	ADDQ $32, SI
	DECQ CX
	JNZ  far

	MOVQ m+0(FP), SI
	BROADCAST(0x0f0f0f0f0f0f0f0f, X9, Y9)
	BROADCAST(0x3333333333333333, X10, Y10)
	BROADCAST(0x5555555555555555, X11, Y11)
	MOVQ $8, CX

near:
	SWAP8(32, 4, 2, 1)
	ADDQ $256, SI
	DECQ CX
	JNZ  near
	VZEROUPPER
	RET

// func gate(to, from sheet, colour []uint8, playing []lanes)
TEXT ·gate(SB), NOSPLIT, $0-96
	UNLESS_VECTOR(·gateGo)
	MOVQ to_base+0(FP), DI
	MOVQ from_base+24(FP), SI
	MOVQ colour_base+48(FP), BX
	MOVQ colour_len+56(FP), CX
	MOVQ playing_base+72(FP), DX
	JMP  more

region:
	MOVBQZX (BX), AX
	SHLQ    $5, AX
	VMOVDQU (SI), Y0
	VPAND   (DX)(AX*1), Y0, Y0
	VMOVDQU Y0, (DI)
	INCQ    BX
	ADDQ    $32, SI
	ADDQ    $32, DI

more:
	DECQ CX
	JGE  region
	VZEROUPPER
	RET

#define NEIGHBOUR(i) \
	MOVL (4*i)(R8)(BX*4), AX; \
	SHLQ $5, AX;              \
	VPOR (DX)(AX*1), Y0, Y0

// func spread(to, own, from sheet, first, edges []uint32)
TEXT ·spread(SB), NOSPLIT, $0-120
	UNLESS_VECTOR(·spreadGo)
	MOVQ to_base+0(FP), DI
	MOVQ to_len+8(FP), CX
	MOVQ own_base+24(FP), SI
	MOVQ from_base+48(FP), DX
	MOVQ first_base+72(FP), R9
	MOVQ edges_base+96(FP), R8
	MOVL (R9), BX
	JMP  more

region:
	VMOVDQU (SI), Y0

group: // of edgeGroup neighbours
	NEIGHBOUR(0)
	NEIGHBOUR(1)
	NEIGHBOUR(2)
	NEIGHBOUR(3)
	ADDL    $4, BX
	CMPL    BX, 4(R9)
	JB      group
	VMOVDQU Y0, (DI)
	ADDQ    $4, R9
	ADDQ    $32, SI
	ADDQ    $32, DI

more:
	DECQ CX
	JGE  region
	VZEROUPPER
	RET

// PREVIOUS steps back through the CX regions listed at BX, and leaves the offset
// of one in AX. It jumps to end when none is left that is as high as DX.
#define PREVIOUS(end) \
	DECQ CX;             \
	JL   end;            \
	MOVL (BX)(CX*4), AX; \
	CMPQ AX, DX;         \
	JL   end;            \
	SHLQ $5, AX

// func clearColour(s sheet, cleared *lanes, members, borders []uint32, low int) bool
TEXT ·clearColour(SB), NOSPLIT, $0-89
	UNLESS_VECTOR(·clearColourGo)
	MOVQ     s_base+0(FP), SI
	MOVQ     cleared+24(FP), DI
	MOVQ     members_base+32(FP), BX
	MOVQ     members_len+40(FP), CX
	MOVQ     low+80(FP), DX
	MOVB     $0, ret+88(FP)
	VPCMPEQQ Y0, Y0, Y0
	VPXOR    (DI), Y0, Y0

member:
	VPTEST Y0, Y0
	JZ     done
	PREVIOUS(ready)
	VPAND  (SI)(AX*1), Y0, Y0
	JMP    member

ready:
	MOVB    $1, ret+88(FP)
	VPOR    (DI), Y0, Y1
	VMOVDQU Y1, (DI)
	MOVQ    borders_base+56(FP), BX
	MOVQ    borders_len+64(FP), CX

border:
	PREVIOUS(done)
	VPOR    (SI)(AX*1), Y0, Y1
	VMOVDQU Y1, (SI)(AX*1)
	JMP     border

done:
	VZEROUPPER
	RET

// ADDBITS adds b and c to sum, and leaves the carry in b.
#define ADDBITS(sum, b, c) \
	VPXOR b, sum, Y14; \
	VPAND b, sum, b;   \
	VPXOR c, Y14, sum; \
	VPAND c, Y14, Y14; \
	VPOR  Y14, b, b

#define ADDPAIR(i, carry) \
	VMOVDQU (64*i)(SI), carry; \
	ADDBITS(Y0, carry, (64*i+32)(SI))

// CARRY adds the carry in from to a bit of the counts, and carries into to.
#define CARRY(bit, from, to) \
	VPAND from, bit, to; \
	VPXOR from, bit, bit

// func tally(counts *[64]lanes, s sheet)
TEXT ·tally(SB), NOSPLIT, $0-32
	UNLESS_VECTOR(·tallyGo)
	MOVQ counts+0(FP), DI
	MOVQ s_base+8(FP), SI
	MOVQ s_len+16(FP), CX

	// The low eleven bits stay in registers.
	VMOVDQU 0(DI), Y0;   VMOVDQU 32(DI), Y1;  VMOVDQU 64(DI), Y2;  VMOVDQU 96(DI), Y3
	VMOVDQU 128(DI), Y4; VMOVDQU 160(DI), Y5; VMOVDQU 192(DI), Y6; VMOVDQU 224(DI), Y7
	VMOVDQU 256(DI), Y8; VMOVDQU 288(DI), Y9; VMOVDQU 320(DI), Y10
	JMP     more

eight:
	ADDPAIR(0, Y11)
	ADDPAIR(1, Y12)
	ADDBITS(Y1, Y11, Y12)
	ADDPAIR(2, Y12)
	ADDPAIR(3, Y13)
	ADDBITS(Y1, Y12, Y13)
	ADDBITS(Y2, Y11, Y12)
	CARRY(Y3, Y11, Y12); CARRY(Y4, Y12, Y11); CARRY(Y5, Y11, Y12); CARRY(Y6, Y12, Y11)
	CARRY(Y7, Y11, Y12); CARRY(Y8, Y12, Y11); CARRY(Y9, Y11, Y12); CARRY(Y10, Y12, Y11)
	ADDQ $256, SI
	LEAQ 352(DI), BX

ripple:
	VPTEST  Y11, Y11
	JZ      more
	VPXOR   (BX), Y11, Y12
	VPAND   (BX), Y11, Y11
	VMOVDQU Y12, (BX)
	ADDQ    $32, BX
	JMP     ripple

more:
	SUBQ    $8, CX
	JGE     eight
	VMOVDQU Y0, 0(DI);   VMOVDQU Y1, 32(DI);  VMOVDQU Y2, 64(DI);  VMOVDQU Y3, 96(DI)
	VMOVDQU Y4, 128(DI); VMOVDQU Y5, 160(DI); VMOVDQU Y6, 192(DI); VMOVDQU Y7, 224(DI)
	VMOVDQU Y8, 256(DI); VMOVDQU Y9, 288(DI); VMOVDQU Y10, 320(DI)
	VZEROUPPER
	RET

// LOOKUP adds to Y0 and Y1 the two entries, at SI, for byte i of the set at DX.
#define LOOKUP(i) \
	MOVBLZX i(DX), AX;                        \
	MOVL    AX, BX;                           \
	ANDL    $0x0f, AX;                        \
	ANDL    $0xf0, BX;                        \
	SHLL    $5, AX;                           \
	VPOR    (1024*i)(SI)(AX*1), Y0, Y0;       \
	VPOR    (1024*i+512)(SI)(BX*2), Y1, Y1

// UNCOVERED leaves in Y0 the lanes that hold a region outside the set whose first
// byte is at DX. The table is at R8, for R9 bytes.
#define UNCOVERED \
	MOVQ  R8, SI;     \
	MOVQ  R9, CX;     \
	VPXOR Y0, Y0, Y0; \
	VPXOR Y1, Y1, Y1; \
	JMP   fours;      \
four:                 \
	LOOKUP(0); LOOKUP(1); LOOKUP(2); LOOKUP(3); \
	ADDQ  $4, DX;     \
	ADDQ  $4096, SI;  \
fours:                \
	SUBQ  $4, CX;     \
	JGE   four;       \
	ADDQ  $4, CX;     \
	JMP   ones;       \
one:                  \
	LOOKUP(0);        \
	INCQ  DX;         \
	ADDQ  $1024, SI;  \
ones:                 \
	DECQ  CX;         \
	JGE   one;        \
	VPOR  Y1, Y0, Y0

// func strike(alive *lanes, outside sheet, cells []uint64, stride int, rows []int32, first int)
TEXT ·strike(SB), NOSPLIT, $0-96
	UNLESS_VECTOR(·strikeGo)
	MOVQ    alive+0(FP), DI
	MOVQ    outside_base+8(FP), R8
	MOVQ    outside_len+16(FP), R9
	MOVQ    cells_base+32(FP), R10
	MOVQ    rows_base+64(FP), R11
	MOVQ    rows_len+72(FP), R12
	ADDQ    first+88(FP), R10
	SHRQ    $5, R9
	VMOVDQU (DI), Y2
	JMP     more

row:
	MOVL  (R11)(R12*4), DX
	IMULQ stride+56(FP), DX
	LEAQ  (R10)(DX*8), DX
	UNCOVERED
	VPAND Y0, Y2, Y2

more:
	DECQ    R12
	JGE     row
	VMOVDQU Y2, (DI)
	VZEROUPPER
	RET

// func strikeOwn(alive *lanes, outside sheet, cells []uint64, stride, first int)
TEXT ·strikeOwn(SB), NOSPLIT, $0-72
	UNLESS_VECTOR(·strikeOwnGo)
	MOVQ alive+0(FP), DI
	MOVQ outside_base+8(FP), R8
	MOVQ outside_len+16(FP), R9
	MOVQ cells_base+32(FP), R10
	ADDQ first+64(FP), R10
	SHRQ $5, R9
	XORL R11, R11 // the word of alive

word:
	MOVQ $-1, R12 // the word's lanes that have not had their turn

lane:
	ANDQ    (DI)(R11*8), R12
	JZ      next
	BLSIQ   R12, R13
	TZCNTQ  R12, DX
	BLSRQ   R12, R12
	IMULQ   stride+56(FP), DX
	LEAQ    (R10)(DX*8), DX
	UNCOVERED
	VPAND   (DI), Y0, Y0
	VMOVDQU Y0, (DI)
	ORQ     R13, (DI)(R11*8)
	JMP     lane

next:
	MOVQ stride+56(FP), AX
	SHLQ $9, AX // 64 rows, in bytes
	ADDQ AX, R10
	INCQ R11
	CMPQ R11, $4
	JL   word
	VZEROUPPER
	RET

// ABSENT sets in bits, from bit CX on, the colours whose word of y is zero.
#define ABSENT(y, bits) \
	VPCMPEQQ  Y7, y, y; \
	VMOVMSKPD y, AX;    \
	SHLQ      CX, AX;   \
	ORQ       AX, bits

// func sortColours(members [][4]uint64, set, parent []uint64) (unreached, cleared, unchanged uint64)
TEXT ·sortColours(SB), NOSPLIT, $0-96
	UNLESS_VECTOR(·sortColoursGo)
	MOVQ  members_base+0(FP), SI
	MOVQ  members_len+8(FP), DX
	MOVQ  set_base+24(FP), R8
	MOVQ  parent_base+48(FP), R9
	VPXOR Y7, Y7, Y7
	XORL  CX, CX
	XORL  R10, R10
	XORL  R11, R11
	XORL  R12, R12

colours:
	VPXOR Y0, Y0, Y0
	VPXOR Y1, Y1, Y1
	VPXOR Y2, Y2, Y2
	XORL  BX, BX

word:
	VPBROADCASTQ (R8)(BX*8), Y3
	VPBROADCASTQ (R9)(BX*8), Y4
	VPAND        (SI), Y3, Y5
	VPANDN       (SI), Y3, Y3
	VPANDN       Y5, Y4, Y4
	VPOR         Y5, Y0, Y0
	VPOR         Y3, Y1, Y1
	VPOR         Y4, Y2, Y2
	ADDQ         $32, SI
	INCQ         BX
	CMPQ         BX, set_len+32(FP)
	JL           word

	ABSENT(Y0, R10)
	ABSENT(Y1, R11)
	ABSENT(Y2, R12)
	ADDL $4, CX
	SUBQ BX, DX
	JG   colours

	MOVQ R10, unreached+72(FP)
	MOVQ R11, cleared+80(FP)
	MOVQ R12, unchanged+88(FP)
	VZEROUPPER
	RET
