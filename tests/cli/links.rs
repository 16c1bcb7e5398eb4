//! What needs the help of every language's driver: a node that is given by its value, a list with a cycle, and
//! `assume` in a program.

use crate::verdicts::{assert_statuses, folder};

const NODE: &str = r#"--- problem.toml
signature = "left(root: TreeNode, pick: TreeNode by value) -> TreeNode by value"
constraints = "1 <= root.length <= 9\n1 <= root[i] <= 50"
--- examples.jsonl
{"root": [1, 2, 3], "pick": 1, "expected": 2}
--- brute.py
def left(root, pick): return pick.left if pick is root else pick
--- copy.py
def left(root, pick): return pick.left or pick
--- a.js
function left(root, pick) { return pick === root ? pick.left : pick; }
--- a.java
class Solution { TreeNode left(TreeNode root, TreeNode pick) { return pick == root ? pick.left : pick; } }
--- a.c
struct TreeNode *left(struct TreeNode *root, struct TreeNode *pick) { return pick == root ? pick->left : pick; }
--- a.cpp
struct Solution { TreeNode* left(TreeNode* root, TreeNode* pick) { return pick == root ? pick->left : pick; } };
--- a.go
func left(root, pick *TreeNode) *TreeNode { if pick == root { return pick.Left }; return pick }
--- a.rs
type Tree = Option<Rc<RefCell<TreeNode>>>;
fn left(root: Tree, pick: Tree) -> Tree { if Rc::ptr_eq(root.as_ref()?, pick.as_ref()?) { root?.borrow().left.clone() } else { pick } }
"#;

const CYCLE: &str = "--- statement.txt
You are given the head of a linked list. Its tail links back to the node at index pos. pos is not passed as a parameter.
Return the value that is 9 steps on, or 0.
Input: head = [4,5,6], pos = 1
Output: 5
Constraints:
The number of nodes in the list is in the range [1, 12].
1 <= Node.val <= 9
pos is -1 or a valid index in the linked list.
--- brute.py
def ninth(head):
    for _ in range(9): head = head and head.next
    return head.val if head else 0
--- a.js
function ninth(head) { for (let i = 0; head && i < 9; i++) head = head.next; return head ? head.val : 0; }
--- a.java
class Solution { int ninth(ListNode head) { for (int i = 0; head != null && i < 9; i++) head = head.next; return head != null ? head.val : 0; } }
--- a.c
int ninth(struct ListNode *head) { for (int i = 0; head && i < 9; i++) head = head->next; return head ? head->val : 0; }
--- a.cpp
struct Solution { int ninth(ListNode* head) { for (int i = 0; head && i < 9; i++) head = head->next; return head ? head->val : 0; } };
--- a.go
func ninth(head *ListNode) int { for i := 0; head != nil && i < 9; i++ { head = head.Next }; if head == nil { return 0 }; return head.Val }
";

#[test]
fn every_language_gets_the_very_node_and_the_cycle() {
    let passed = "a.js=passed a.java=passed a.c=passed a.cpp=passed a.go=passed";
    for (files, code, statuses) in
        [(NODE, 1, format!("{passed} a.rs=passed copy.py=wrong-answer")), (CYCLE, 0, passed.into())]
    {
        let Some(lab) = folder(files) else { return };
        assert_statuses(
            "links",
            lab.run("check . --cases 40 --json --no-sanitizers"),
            code,
            &statuses,
            "",
        )
        .unwrap();
    }
}

#[test]
fn the_reference_of_programs_may_assume() {
    for brute in [
        "py\nn = int(input()); assume(n % 2 == 0); print(n)",
        "js\nconst n = +require('fs').readFileSync(0, 'utf8'); assume(n % 2 == 0); console.log(n);",
        "c\n#include <stdio.h>\nint main() { int n; scanf(\"%d\", &n); assume(n % 2 == 0); printf(\"%d\", n); }",
        "java\nclass Main { public static void main(String[] a) { int n = new java.util.Scanner(System.in).nextInt(); assume(n % 2 == 0); System.out.println(n); } }",
        "go\npackage main\nimport \"fmt\"\nfunc main() { var n int; fmt.Scan(&n); assume(n % 2 == 0); fmt.Println(n) }",
        "rs\nfn main() { let n: i32 = std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap(); assume(n % 2 == 0); println!(\"{n}\"); }",
    ] {
        let problem = "--- problem.toml\ninput = 'N'\nconstraints = '1 <= N <= 99'\n--- even.py\nprint(int(input()) // 2 * 2)\n";
        let Some(lab) = folder(&format!("{problem}--- brute.{brute}\n")) else { continue };
        lab.run("check . --cases 12 --no-sanitizers").exits(0).says("Turned away as not valid");
    }
}
