import random
import sys

random.seed(int(sys.argv[1]))
n = random.randint(1, 12)
print(n)
print(*(random.choice([-1, 1]) * random.randint(1, 9) for _ in range(n)))
