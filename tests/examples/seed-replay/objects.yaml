- name: instalment
  fields:
    name: {type: text, required: true}
    status: {type: text}
    amount: {type: number}
