//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Each set of tiles is two registers: its even rows and its odd rows. The macros take
// one game's registers: its address, the tiles being worked on, and the regions that
// the flood touches. Y8 to Y15 are scratch.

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
	VPAND  left, rows, Y13; \
	VPSRLQ $1, Y13, Y13; \
	VPOR   Y13, rows, rows; \
	ADD_BOTH(left, Y14, rows)

// STEP adds to a set the tiles of the same colour that are one step from it.
#define STEP(game, even, odd) \
	DOWN(odd, Y12); \
	SPREAD(even, smallGame_left(game)); \
	SPREAD(odd, 32+smallGame_left(game)); \
	ADD_BOTH(smallGame_above(game), Y12, even); \
	ADD_BOTH(32+smallGame_above(game), odd, even); \
	ADD_BOTH(32+smallGame_above(game), even, odd); \
	VPAND smallGame_above(game), even, Y12; \
	UP(Y12, Y12); \
	VPOR  Y12, odd, odd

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
#define GAIN(game, touchedEven, touchedOdd, colour, sums) \
	VPAND   64*colour+smallGame_colours(game), touchedEven, sums; \
	VPAND   64*colour+32+smallGame_colours(game), touchedOdd, Y14; \
	COUNT_BYTES(sums); \
	COUNT_BYTES(Y14); \
	VPADDB  Y14, sums, sums; \
	VPSADBW Y11, sums, sums

// ADD_GAIN puts a colour's partial sums beside those of the colours before it.
#define ADD_GAIN(game, touchedEven, touchedOdd, colour, sums) \
	GAIN(game, touchedEven, touchedOdd, colour, Y13); \
	VPSLLQ $(colour%4*16), Y13, Y13; \
	VPOR   Y13, sums, sums

// TOUCH moves some tiles of one half from the unseen ones to the touched.
#define TOUCH(rows, unseen, touched) \
	VPOR    rows, touched, touched; \
	VPANDN  unseen, rows, rows; \
	VMOVDQU rows, unseen

// CHOOSE leaves the best colour, from 0, in the high half of choice, and its inverted
// gain in the low half. It gathers the six gains as 16-bit numbers. VPHMINPOSUW finds
// the first of the smallest: of the inverted gains, the lowest colour with the largest.
#define CHOOSE(game, touchedEven, touchedOdd, choice) \
	GAIN(game, touchedEven, touchedOdd, 0, Y8); \
	ADD_GAIN(game, touchedEven, touchedOdd, 1, Y8); \
	ADD_GAIN(game, touchedEven, touchedOdd, 2, Y8); \
	ADD_GAIN(game, touchedEven, touchedOdd, 3, Y8); \
	GAIN(game, touchedEven, touchedOdd, 4, Y9); \
	ADD_GAIN(game, touchedEven, touchedOdd, 5, Y9); \
	VPUNPCKHQDQ  Y9, Y8, Y12; \
	VPUNPCKLQDQ  Y9, Y8, Y8; \
	VPADDW       Y12, Y8, Y8; \
	VEXTRACTI128 $1, Y8, X9; \
	VPADDW       X9, X8, X8; \
	VPCMPEQW     X9, X9, X9; \
	VPXOR        X9, X8, X8; \
	VPHMINPOSUW  X8, X8; \
	VMOVD        X8, choice

// PLAY floods the chosen colour's tiles, and leaves their unseen neighbours in even and
// odd. In a game that is over, it floods nothing and counts no move.
#define PLAY(game, even, odd, touchedEven, touchedOdd, choice, moves) \
	MOVL  choice, DX; \
	SHRL  $16, choice; \
	LEAL  1(choice), R10; \
	MOVB  R10, smallGame_moves(game)(moves*1); \
	CMPW  DX, $-1; \
	ADCL  $0, moves; \
	SHLL  $6, choice; \
	VPAND smallGame_colours(game)(choice*1), touchedEven, Y8; \
	VPAND 32+smallGame_colours(game)(choice*1), touchedOdd, Y9; \
	VPXOR Y8, touchedEven, touchedEven; \
	VPXOR Y9, touchedOdd, touchedOdd; \
	DOWN(Y9, even); \
	UP(Y8, odd); \
	VPOR  Y9, even, even; \
	VPOR  Y8, odd, odd; \
	BESIDE(Y8, even); \
	BESIDE(Y9, odd); \
	VPAND smallGame_unseen(game), even, even; \
	VPAND 32+smallGame_unseen(game), odd, odd

// ADD_COLOUR adds the tiles of one colour, from 0, to its set. The row is in Y0, the
// colour's number in Y1, and minus one in Y2.
#define ADD_COLOUR(colour) \
	VPSUBB    Y2, Y1, Y1; \
	VPCMPEQB  Y0, Y1, Y3; \
	VPMOVMSKB Y3, AX; \
	ANDQ      BX, AX; \
	SHLQ      CX, AX; \
	ORQ       AX, (64*colour)(DI)

// func addRow(word *uint64, first uint, tiles *[32]byte, inRow uint64)
TEXT ·addRow(SB), NOSPLIT, $0-32
	MOVQ     word+0(FP), DI
	MOVQ     first+8(FP), CX
	MOVQ     tiles+16(FP), SI
	MOVQ     inRow+24(FP), BX
	VMOVDQU  (SI), Y0
	VPXOR    Y1, Y1, Y1
	VPCMPEQB Y2, Y2, Y2
	ADD_COLOUR(0); ADD_COLOUR(1); ADD_COLOUR(2); ADD_COLOUR(3); ADD_COLOUR(4); ADD_COLOUR(5)
	VZEROUPPER
	RET

// func playGreedy(a, b *smallGame) (aMoves, bMoves int)
TEXT ·playGreedy(SB), NOSPLIT, $0-32
	MOVQ a+0(FP), SI
	MOVQ b+8(FP), DI
	MOVQ SI, BX

	// Work out the unseen, left and above of each game, in Y2 to Y7.
nextGame:
	VZEROALL
	XORL AX, AX

nextColour:
	VMOVDQU smallGame_colours(BX)(AX*1), Y0
	VMOVDQU 32+smallGame_colours(BX)(AX*1), Y1
	VPOR    Y0, Y2, Y2
	VPOR    Y1, Y3, Y3
	VPSLLQ  $1, Y0, Y14
	ADD_BOTH(Y14, Y0, Y4)
	VPSLLQ  $1, Y1, Y14
	ADD_BOTH(Y14, Y1, Y5)
	DOWN(Y1, Y14)
	ADD_BOTH(Y14, Y0, Y6)
	ADD_BOTH(Y0, Y1, Y7)
	ADDL    $64, AX
	CMPL    AX, $(64*const_contestColours)
	JNE     nextColour
	VMOVDQU Y2, smallGame_unseen(BX); VMOVDQU Y3, 32+smallGame_unseen(BX)
	VMOVDQU Y4, smallGame_left(BX);   VMOVDQU Y5, 32+smallGame_left(BX)
	VMOVDQU Y6, smallGame_above(BX);  VMOVDQU Y7, 32+smallGame_above(BX)
	CMPQ    BX, DI
	MOVQ    DI, BX
	JNE     nextGame

	// Game a works on Y0 and Y1, has touched Y2 and Y3, and counts its moves in R8.
	// Game b has Y4 to Y7, and R9.
	VZEROALL
	VMOVDQU smallGame_start(SI), Y0; VMOVDQU 32+smallGame_start(SI), Y1
	VMOVDQU smallGame_start(DI), Y4; VMOVDQU 32+smallGame_start(DI), Y5
	XORL    R8, R8
	XORL    R9, R9

	// Add the rest of each region. The processor cannot guess how many steps that
	// takes, so the first few are taken without asking.
fill:
	STEP(SI, Y0, Y1); STEP(DI, Y4, Y5)
	STEP(SI, Y0, Y1); STEP(DI, Y4, Y5)

more:
	VMOVDQA Y0, Y8; VMOVDQA Y1, Y9; VMOVDQA Y4, Y10; VMOVDQA Y5, Y11
	STEP(SI, Y8, Y9); STEP(DI, Y10, Y11)
	VPXOR   Y0, Y8, Y12; VPXOR Y1, Y9, Y13; VPXOR Y4, Y10, Y14; VPXOR Y5, Y11, Y15
	VPOR    Y12, Y13, Y13; VPOR Y14, Y15, Y15; VPOR Y13, Y15, Y15
	VPTEST  Y15, Y15
	JZ      filled // what follows does not wait for the step that showed it
	VMOVDQA Y8, Y0; VMOVDQA Y9, Y1; VMOVDQA Y10, Y4; VMOVDQA Y11, Y5
	JMP     more

filled:
	TOUCH(Y0, smallGame_unseen(SI), Y2); TOUCH(Y1, 32+smallGame_unseen(SI), Y3)
	TOUCH(Y4, smallGame_unseen(DI), Y6); TOUCH(Y5, 32+smallGame_unseen(DI), Y7)
	VBROADCASTI128 nibbleBits<>(SB), Y10
	VPXOR          Y11, Y11, Y11
	CHOOSE(SI, Y2, Y3, AX)
	CHOOSE(DI, Y6, Y7, BX)
	MOVL AX, CX
	ANDL BX, CX
	PLAY(SI, Y0, Y1, Y2, Y3, AX, R8)
	PLAY(DI, Y4, Y5, Y6, Y7, BX, R9)
	CMPW CX, $-1
	JNE  fill

	MOVQ R8, aMoves+16(FP)
	MOVQ R9, bMoves+24(FP)
	VZEROUPPER
	RET
