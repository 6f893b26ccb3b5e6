fun depth(n: Int): Int = if (n == 0) 0 else depth(n - 1) + 1

fun main() {
    val (mode, text) = readLine()!!.split(" ")
    var n = text.toInt()
    if (mode == "deep") n = depth(n)
    if (mode == "hold") LongArray(minOf(n.toLong() shl 17, 2000000000L).toInt()).fill(1)
    println(n)
}
