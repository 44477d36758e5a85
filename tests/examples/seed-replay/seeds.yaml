object: instalment
records:
  - {name: March, status: partial, amount: 120}
  - {name: April, status: partial, amount: 120}
