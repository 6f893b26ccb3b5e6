// The public class Wrong is only in this comment. The file is not named after the class.
package week1.flood;

import java.util.*;

class Helper {
    static String text = "public class AlsoWrong { void main( ";

    static int depth(int n) { return n == 0 ? 0 : depth(n - 1) + 1; }
}

public final class Solution {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        String mode = in.next();
        int n = in.nextInt();
        if (mode.equals("deep")) n = Helper.depth(n);
        if (mode.equals("hold")) Arrays.fill(new long[(int) Math.min((long) n << 17, 2e9)], 1);
        System.out.println(n);
    }
}
