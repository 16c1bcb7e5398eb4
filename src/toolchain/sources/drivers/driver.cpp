// Serves solution.cpp as a solverlab worker. solverlab fills in the two names in capitals.

#if __has_include(<bits/stdc++.h>)
#include <bits/stdc++.h>
#else
#include <algorithm>
#include <array>
#include <bitset>
#include <chrono>
#include <climits>
#include <cmath>
#include <cstring>
#include <deque>
#include <functional>
#include <iostream>
#include <map>
#include <numeric>
#include <queue>
#include <set>
#include <stack>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>
#endif

// All that can be is defined before the solution, out of reach of its macros.
namespace solverlab {

// What solverlab writes: JSON with whole numbers, and with no spaces or escapes.
struct Json {
  std::string word;
  std::vector<Json> items;  // in an object, keys and values take turns

  static Json read(const char*& at) {
    Json value;
    if (*at == '[' || *at == '{') {
      for (++at; *at != ']' && *at != '}'; at += *at == ',' || *at == ':') value.items.push_back(read(at));
      ++at;
    } else {
      const bool quoted = *at == '"';
      value.word.assign(at + quoted, std::strcspn(at + quoted, quoted ? "\"" : ",]}"));
      at += value.word.size() + 2 * quoted;
    }
    return value;
  }

  const Json* find(const char* key) const {
    for (size_t at = 0; at < items.size(); at += 2)
      if (items[at].word == key) return &items[at + 1];
    return nullptr;
  }

  std::string text(const char* key) const { return find(key)->word; }
  int integer(const char* key) const { return std::stoi(text(key)); }

  std::vector<std::string> texts(const char* key) const {
    std::vector<std::string> all;
    for (const Json& item : find(key)->items) all.push_back(item.word);
    return all;
  }

  std::vector<int> integers(const char* key) const {
    std::vector<int> all;
    for (const Json& item : find(key)->items) all.push_back(std::stoi(item.word));
    return all;
  }
};

struct Timed {
  long long answer, ns;
};

// The barriers keep the compiler from moving the call out from between the two readings.
template <class Call>
Timed timed(Call call) {
  const auto start = std::chrono::steady_clock::now();
  asm volatile("" : : "r"(&call) : "memory");
  long long answer = call();
  asm volatile("" : "+r"(answer) : : "memory");
  return {answer, std::chrono::nanoseconds(std::chrono::steady_clock::now() - start).count()};
}

Timed solve(const Json& instance);

std::string answer(const Json& request, const std::vector<Json>& cases) {
  const size_t take = request.find("take") ? std::stoull(request.text("take")) : cases.size();
  const long long passes = request.find("passes") ? std::stoll(request.text("passes")) : 1;
  std::string answers;
  long long ns = 0;
  try {
    for (long long pass = 1; pass <= passes; ++pass) {
      for (size_t index = 0; index < std::min(take, cases.size()); ++index) {
        const Timed result = solve(cases[index]);
        ns += result.ns;
        if (pass == passes) answers += (index > 0 ? "," : "") + std::to_string(result.answer);
      }
    }
  } catch (const std::exception& error) {
    std::string message = error.what();
    std::replace_if(message.begin(), message.end(), [](char c) { return c < ' ' || c == '"' || c == '\\'; }, '\'');
    return "{\"crash\":\"" + message + "\"}";
  }
  return "{\"answers\":[" + answers + "],\"ns\":" + std::to_string(ns) + "}";
}

// A reply begins on a fresh line, in case the solution has printed half of one.
void send(const std::string& reply) {
  std::fflush(stdout);
  std::cout << "\n@solverlab " + reply + "\n" << std::flush;
}

}  // namespace solverlab

int main() {
  using solverlab::Json;
  solverlab::send("{\"protocol\":1,\"problems\":[]}");
  std::vector<Json> cases;
  for (std::string line; std::getline(std::cin, line);) {
    const char* at = line.c_str();
    const Json request = Json::read(at);
    const bool is_load = request.text("op") == "load";
    if (is_load) cases = request.find("cases")->items;
    solverlab::send(is_load ? "{}" : solverlab::answer(request, cases));
  }
}

using namespace std;
#define main solution_main
#include "solution.cpp"

solverlab::Timed solverlab::solve(const Json& instance) {
  SOLVERLAB_INPUTS
  return timed([&] { return SOLVERLAB_CALL; });
}
