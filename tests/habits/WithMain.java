package leetcode.easy;

import static java.lang.Math.max;

import java.io.*;
import java.util.*;
import java.util.stream.IntStream;

public class WithMain {
    public static void main(String[] args) throws IOException {
        System.out.println(new WithMain().largestGap(new int[] {3, 9}));
    }

    @SuppressWarnings("all")
    public int largestGap(int[] nums) {
        IntSummaryStatistics all = IntStream.of(nums).summaryStatistics();
        return max(0, all.getMax() - all.getMin());
    }
}
