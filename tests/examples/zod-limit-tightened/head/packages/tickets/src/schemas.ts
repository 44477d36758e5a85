import { z } from "zod";

export const Ticket = z.object({
  title: z.string().max(50),
  priority: z.enum(["low", "high"]).default("low"),
});

export type Ticket = z.infer<typeof Ticket>;
