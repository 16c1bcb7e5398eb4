name: Half of a number
validator_flags: float_tolerance 1e-6
