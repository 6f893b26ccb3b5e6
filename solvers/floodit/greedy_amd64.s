//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Each set of tiles is two registers: its even rows and its odd rows.
#define EVEN Y0 // the tiles being worked on
#define ODD Y1
#define TOUCHED_EVEN Y2 // the regions that the flood touches
#define TOUCHED_ODD Y3
#define UNSEEN_EVEN Y4 // the tiles that were never touched
#define UNSEEN_ODD Y5
#define LEFT_EVEN Y6 // the tiles that have the colour of the tile to their left
#define LEFT_ODD Y7
#define ABOVE_EVEN Y8 // the tiles that have the colour of the tile above
#define ABOVE_ODD Y9

// Only the first word of a register wraps round to another row.
DATA wrap<>+0(SB)/8, $const_rowBits
GLOBL wrap<>(SB), RODATA|NOPTR, $32

// The number of bits in each of the sixteen nibbles.
DATA nibbleBits<>+0(SB)/8, $0x0302020102010100
DATA nibbleBits<>+8(SB)/8, $0x0403030203020201
GLOBL nibbleBits<>(SB), RODATA|NOPTR, $16

DATA lowNibbles<>+0(SB)/8, $0x0f0f0f0f0f0f0f0f
DATA lowNibbles<>+8(SB)/8, $0x0f0f0f0f0f0f0f0f
DATA lowNibbles<>+16(SB)/8, $0x0f0f0f0f0f0f0f0f
DATA lowNibbles<>+24(SB)/8, $0x0f0f0f0f0f0f0f0f
GLOBL lowNibbles<>(SB), RODATA|NOPTR, $32

// DOWN moves odd rows to the even rows below them, and UP moves them back.
#define DOWN(odd, even) \
	VPERMQ  $0x93, odd, even; \
	VPSLLVQ wrap<>(SB), even, even

#define UP(even, odd) \
	VPSRLVQ wrap<>(SB), even, odd; \
	VPERMQ  $0x39, odd, odd

// ADD_BOTH adds to a set the tiles that are in both a and b.
#define ADD_BOTH(a, b, set) \
	VPAND a, b, Y15; \
	VPOR  Y15, set, set

// SPREAD adds to rows the tiles of the same colour that are beside them.
#define SPREAD(rows, left) \
	VPSLLQ $1, rows, Y14; \
	VPAND  rows, left, Y13; \
	VPSRLQ $1, Y13, Y13; \
	VPOR   Y13, rows, rows; \
	ADD_BOTH(Y14, left, rows)

// BESIDE adds to a set every tile that is beside one of rows.
#define BESIDE(rows, set) \
	VPSLLQ $1, rows, Y15; \
	VPOR   Y15, set, set; \
	VPSRLQ $1, rows, Y15; \
	VPOR   Y15, set, set

// COUNT_BYTES replaces each byte by the number of its bits, with the table in Y10.
#define COUNT_BYTES(r) \
	VPSRLQ  $4, r, Y15; \
	VPAND   lowNibbles<>(SB), r, r; \
	VPAND   lowNibbles<>(SB), Y15, Y15; \
	VPSHUFB r, Y10, r; \
	VPSHUFB Y15, Y10, Y15; \
	VPADDB  Y15, r, r

// GAIN counts the touched tiles of a colour, from 0, as four partial sums. Y11 is zero.
#define GAIN(colour, sums) \
	VPAND   64*colour+smallGame_colours(SI), TOUCHED_EVEN, sums; \
	VPAND   64*colour+32+smallGame_colours(SI), TOUCHED_ODD, Y14; \
	COUNT_BYTES(sums); \
	COUNT_BYTES(Y14); \
	VPADDB  Y14, sums, sums; \
	VPSADBW Y11, sums, sums

// ADD_GAIN puts a colour's partial sums beside those of the colours before it.
#define ADD_GAIN(colour, sums) \
	GAIN(colour, Y13); \
	VPSLLQ $(colour%4*16), Y13, Y13; \
	VPOR   Y13, sums, sums

// func playGreedy(game *smallGame) int
TEXT ·playGreedy(SB), NOSPLIT, $0-16
	MOVQ game+0(FP), SI
	VZEROALL
	XORL AX, AX

nextColour:
	VMOVDQU smallGame_colours(SI)(AX*1), EVEN
	VMOVDQU 32+smallGame_colours(SI)(AX*1), ODD
	VPOR    EVEN, UNSEEN_EVEN, UNSEEN_EVEN
	VPOR    ODD, UNSEEN_ODD, UNSEEN_ODD
	VPSLLQ  $1, EVEN, Y14
	ADD_BOTH(Y14, EVEN, LEFT_EVEN)
	VPSLLQ  $1, ODD, Y14
	ADD_BOTH(Y14, ODD, LEFT_ODD)
	DOWN(ODD, Y14)
	ADD_BOTH(Y14, EVEN, ABOVE_EVEN)
	ADD_BOTH(EVEN, ODD, ABOVE_ODD)
	ADDL    $64, AX
	CMPL    AX, $(64*const_contestColours)
	JNE     nextColour

	VMOVDQU smallGame_start(SI), EVEN
	VMOVDQU 32+smallGame_start(SI), ODD
	XORL    CX, CX                        // the number of moves

	// Add the rest of each region to EVEN and ODD, a step in each direction at a time.
fill:
	VMOVDQA EVEN, Y10
	VMOVDQA ODD, Y11
	DOWN(ODD, Y12)
	SPREAD(EVEN, LEFT_EVEN)
	SPREAD(ODD, LEFT_ODD)
	ADD_BOTH(Y12, ABOVE_EVEN, EVEN)
	ADD_BOTH(ODD, ABOVE_ODD, EVEN)
	ADD_BOTH(EVEN, ABOVE_ODD, ODD)
	VPAND   EVEN, ABOVE_EVEN, Y12
	UP(Y12, Y12)
	VPOR    Y12, ODD, ODD
	VPXOR   EVEN, Y10, Y10
	VPXOR   ODD, Y11, Y11
	VPOR    Y10, Y11, Y11
	VPTEST  Y11, Y11
	JNZ     fill

	VPOR   EVEN, TOUCHED_EVEN, TOUCHED_EVEN
	VPOR   ODD, TOUCHED_ODD, TOUCHED_ODD
	VPANDN UNSEEN_EVEN, EVEN, UNSEEN_EVEN
	VPANDN UNSEEN_ODD, ODD, UNSEEN_ODD

	// Gather the six gains as 16-bit numbers in X0.
	VBROADCASTI128 nibbleBits<>(SB), Y10
	VPXOR          Y11, Y11, Y11
	GAIN(0, Y0)
	ADD_GAIN(1, Y0)
	ADD_GAIN(2, Y0)
	ADD_GAIN(3, Y0)
	GAIN(4, Y1)
	ADD_GAIN(5, Y1)
	VPUNPCKHQDQ    Y1, Y0, Y12
	VPUNPCKLQDQ    Y1, Y0, Y0
	VPADDW         Y12, Y0, Y0
	VEXTRACTI128   $1, Y0, X1
	VPADDW         X1, X0, X0

	// VPHMINPOSUW finds the first of the smallest numbers: of the inverted gains,
	// that is the lowest colour with the largest gain.
	VPCMPEQW    X1, X1, X1
	VPXOR       X1, X0, X0
	VPHMINPOSUW X0, X0
	VMOVD       X0, AX
	CMPW        AX, $-1
	JEQ         done
	SHRL        $16, AX
	LEAL        1(AX), BX
	MOVB        BX, smallGame_moves(SI)(CX*1)
	INCL        CX

	// Flood that colour's tiles, and go on from their unseen neighbours.
	SHLL  $6, AX
	VPAND smallGame_colours(SI)(AX*1), TOUCHED_EVEN, Y10
	VPAND 32+smallGame_colours(SI)(AX*1), TOUCHED_ODD, Y11
	VPXOR Y10, TOUCHED_EVEN, TOUCHED_EVEN
	VPXOR Y11, TOUCHED_ODD, TOUCHED_ODD
	DOWN(Y11, EVEN)
	UP(Y10, ODD)
	VPOR  Y11, EVEN, EVEN
	VPOR  Y10, ODD, ODD
	BESIDE(Y10, EVEN)
	BESIDE(Y11, ODD)
	VPAND UNSEEN_EVEN, EVEN, EVEN
	VPAND UNSEEN_ODD, ODD, ODD
	JMP   fill

done:
	MOVQ CX, ret+8(FP)
	VZEROUPPER
	RET
