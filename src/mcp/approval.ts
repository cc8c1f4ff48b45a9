import {
  type CallToolResult,
  type ClientCapabilities,
  inputRequired,
  type InputRequiredResult,
  inputResponse,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { Failure } from "../base/failure.ts";
import { printable } from "../base/printable.ts";
import type { ApprovalRequest } from "../executor/executor.ts";
import { TOKEN_ARGUMENT } from "../executor/listing.ts";
import { TOKEN_SECONDS, type Tokens } from "./tokens.ts";

/** One call's way to a person's approval. */
export interface Approval {
  approve(request: ApprovalRequest): boolean;
  /** The reply to a call that is still waiting for it. */
  ask(request: ApprovalRequest): CallToolResult | InputRequiredResult;
}

/** The token passes through the agent: it forces a pause, and proves no more. */
export function approvalByToken(tokens: Tokens, offered: unknown): Approval {
  return {
    approve: ({ fingerprint }) => tokens.spend(offered, fingerprint),
    ask({ tool, details, fingerprint }: ApprovalRequest): CallToolResult {
      const text = [
        "⚠️ CONFIRMATION REQUIRED",
        "",
        `Operation: ${tool.name}`,
        `Description: ${tool.description}`,
        ...details.map(printable),
        "Show this to the person and ask first. Go on only if they agree.",
        "",
        `To proceed, call ${tool.name} again with parameter ${TOKEN_ARGUMENT}: "${tokens.issue(fingerprint)}"`,
        `Expires in ${TOKEN_SECONDS} seconds.`,
      ].join("\n");
      return { content: [{ type: "text", text }], isError: false };
    },
  };
}

/**
 * The host asks the person itself. The token rides in the request state, which the agent never sees. A call carries
 * the answers to one round only, so what else it needs is `askedAgain`.
 */
export function approvalByElicitation(
  tokens: Tokens,
  { mcpReq }: ServerContext,
  client: ClientCapabilities | undefined,
  askedAgain: InputRequiredResult["inputRequests"],
): Approval {
  return {
    approve({ tool, fingerprint }: ApprovalRequest): boolean {
      // An empty capability means forms; one that lists only `url` does not.
      if (!client?.elicitation || (client.elicitation.url && !client.elicitation.form)) {
        throw new Failure(
          `${tool.name} needs the person's approval, and this host cannot ask for it`,
          "use a host that supports elicitation, or have the operator set approval: token",
        );
      }
      const answer = inputResponse(mcpReq.inputResponses, "approval");
      if (answer.kind !== "elicit" || !tokens.spend(mcpReq.requestState(), fingerprint)) return false;
      if (answer.action === "accept") return true;
      throw new Failure(`the person did not approve ${tool.name}; nothing was done`, "do not retry unless they ask");
    },
    ask: ({ tool, details, fingerprint }) =>
      inputRequired({
        requestState: tokens.issue(fingerprint),
        inputRequests: {
          ...askedAgain,
          approval: inputRequired.elicit({
            message: [`Allow ${tool.name}?`, ...details.map(printable)].join("\n"),
            requestedSchema: { type: "object", properties: {} },
          }),
        },
      }),
  };
}
