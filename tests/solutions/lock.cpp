class Solution {
 public:
  int openLock(vector<string>& deadends, string target) {
    printf("debug");
    unordered_set<string> seen(deadends.begin(), deadends.end());
    deadends.clear();
    if (!seen.insert("0000").second) return -1;
    queue<pair<string, int>> waiting;
    for (waiting.push({"0000", 0}); !waiting.empty(); waiting.pop()) {
      auto [code, moves] = waiting.front();
      if (code == target) return moves;
      for (int wheel = 0; wheel < 4; ++wheel) {
        for (int turn : {1, 9}) {
          string turned = code;
          turned[wheel] = '0' + (code[wheel] - '0' + turn) % 10;
          if (seen.insert(turned).second) waiting.push({turned, moves + 1});
        }
      }
    }
    return -1;
  }
};

int main() { return 0; }
