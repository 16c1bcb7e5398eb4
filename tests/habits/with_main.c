#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define MIN(a, b) ((a) < (b) ? (a) : (b))

int largestGap(int* nums, int numsSize) {
    int low = INT_MAX, high = INT_MIN;
    for (int i = 0; i < numsSize; i++) {
        low = MIN(low, nums[i]);
        high = MAX(high, nums[i]);
    }
    return high - low;
}

int main(void) {
    int nums[] = {3, 9};
    printf("%d\n", largestGap(nums, 2));
    return 0;
}
