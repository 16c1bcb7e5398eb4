"use strict";
const assert = require("assert");

/**
 * @param {number[]} nums
 * @return {number}
 */
var largestGap = function (nums) {
  return Math.max(...nums) - Math.min(...nums);
};

assert.strictEqual(largestGap([3, 9]), 6);
console.log(largestGap([1]));
module.exports = { largestGap };
