export interface Order {
  sku: string;
  shippedOn: string;
}

export async function getOrder(id: string): Promise<Order> {
  const response = await fetch(`/orders/${id}`);
  return response.json();
}
