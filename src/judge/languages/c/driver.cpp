// Serves a function or a class of solution.cpp. `call.h` holds the call, and the compiler picks the overload.

#if __has_include(<bits/stdc++.h>)
#include <bits/stdc++.h>
#else
#include <algorithm>
#include <array>
#include <bitset>
#include <climits>
#include <cmath>
#include <deque>
#include <functional>
#include <iostream>
#include <list>
#include <map>
#include <numeric>
#include <queue>
#include <set>
#include <sstream>
#include <stack>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>
#endif

#include "serve.h"

#ifndef SOLVERLAB_HAS_ListNode
struct ListNode {
  int val;
  ListNode* next;
  ListNode(int val = 0, ListNode* next = nullptr) : val(val), next(next) {}
};
#endif
#ifndef SOLVERLAB_HAS_TreeNode
struct TreeNode {
  int val;
  TreeNode *left, *right;
  TreeNode(int val = 0, TreeNode* left = nullptr, TreeNode* right = nullptr) : val(val), left(left), right(right) {}
};
#endif

// All that can be is defined before the solution, out of reach of its macros.
namespace solverlab {

// What a failed `assume` throws.
struct Refused {};

// A solution may have parted `cout` from C's output, which is unbuffered when someone reads it.
void show_prints() {
  static const bool is_read = getenv("SOLVERLAB_PRINTS");
  if (is_read) std::cout << std::unitbuf;
}

template <class Node>
std::vector<Node**> links(Node* node) {
  if constexpr (requires { node->left; }) return {&node->left, &node->right};
  else return {&node->next};
}

// The nodes of the last list or tree.
template <class Node>
std::vector<Node*> latest;

template <class T>
T read() {
  T value{};
  if constexpr (std::is_same_v<T, bool>) value = solverlab_read_bool();
  else if constexpr (std::is_same_v<T, char>) value = read<std::string>()[0];
  else if constexpr (std::is_integral_v<T>) value = solverlab_read_whole();
  else if constexpr (std::is_floating_point_v<T>) value = solverlab_read_double();
  else if constexpr (std::is_same_v<T, std::string>) {
    solverlab_at++;
    for (int byte; (byte = solverlab_read_byte()) >= 0;) value += char(byte);
  } else if constexpr (std::is_pointer_v<T>) {
    using Node = std::remove_pointer_t<T>;
    if (*solverlab_at != '[') {
      const int val = read<int>();
      return *std::find_if(latest<Node>.begin(), latest<Node>.end(), [&](Node* node) { return node->val == val; });
    }
    latest<Node>.clear();
    for (std::deque<Node**> open{&value}; solverlab_more(); open.pop_front()) {
      if (solverlab_take("null")) continue;
      const int val = read<int>();
      Node* node = *open.front() = new Node{val};
      latest<Node>.push_back(node);
      for (Node** link : links(node)) *link = nullptr, open.push_back(link);
    }
  } else {
    while (solverlab_more()) value.push_back(read<typename T::value_type>());
    // With no room to spare, the sanitizer sees a step past the end.
    value.shrink_to_fit();
  }
  return value;
}

template <class T>
T argument() {
  solverlab_more();
  return read<T>();
}

template <class Node>
void close_cycle() {
  if (const int index = argument<int>(); index >= 0) latest<Node>.back()->next = latest<Node>[index];
}

template <class T>
T&& pass(T& argument) {
  return std::move(argument);
}

template <class T>
std::decay_t<T> stopped(T&& answer) {
  solverlab_stop((void*)&answer);
  return std::forward<T>(answer);
}

// It goes by the type that the function returns, so that nothing is rounded. `type` is the problem's:
// a bracket for each dimension, then a letter.
template <class T>
void write(const T& value, const char* type = "") {
  constexpr bool is_node = requires { value->val; }, is_set = requires { typename T::key_type; };
  const char own = !is_node ? 0 : requires { value->left; } ? 'T' : 'L';
  if (is_set || ((is_node || *type == 'L' || *type == 'T') && *type != own)) fputs("{\"error\":\"the answer has the wrong type\"}", solverlab_out);
  else if constexpr (std::is_same_v<T, bool>) fputs(value ? "true" : "false", solverlab_out);
  else if constexpr (std::is_same_v<T, char>) solverlab_write_text(&value, 1);
  else if constexpr (std::is_integral_v<T>) fputs(std::to_string(value).c_str(), solverlab_out);
  else if constexpr (std::is_floating_point_v<T>) solverlab_write_double(value);
  else if constexpr (std::is_convertible_v<T, std::string_view>) {
    solverlab_write_text(std::string_view(value).data(), std::string_view(value).size());
  } else if constexpr (requires { value.has_value(); }) {
    value ? write(*value) : void(fputs("null", solverlab_out));
  } else if constexpr (std::is_pointer_v<T>) {
    std::vector<T> nodes{value};
    std::vector<std::optional<long long>> values;
    for (size_t at = 0; at < nodes.size(); at++) {
      if (!nodes[at]) continue;
      solverlab_refuse_cycle(nodes.size());
      values.resize(at), values.push_back(nodes[at]->val);
      for (auto link : links(nodes[at])) nodes.push_back(*link);
    }
    write(values);
  } else {
    const char* mark = "";
    fputc('[', solverlab_out);
    for (const typename T::value_type& item : value) fputs(std::exchange(mark, ","), solverlab_out), write(item, type + (*type == '['));
    fputc(']', solverlab_out);
  }
}

}  // namespace solverlab

#ifndef SOLVERLAB_HAS_assume
inline void assume(bool condition) {
  if (!condition) throw solverlab::Refused{};
}
#endif

using namespace std;
#define main solution_main
#include "solution.cpp"

static void solverlab_solve() {
  solverlab::show_prints();
#include "call.h"
}
