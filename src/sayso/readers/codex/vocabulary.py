"""Codex's own names and fixed phrases."""

from sayso.model.lazy import regex

# Records, events and items that hold no work, or only repeat what another holds.
BOOKKEEPING = frozenset({
    "additional_tools", "agent_message_content_delta", "agent_message_delta", "agent_reasoning",
    "agent_reasoning_delta", "agent_reasoning_raw_content", "agent_reasoning_section_break",
    "background_event", "collab_agent_interaction_end", "collab_close_end", "collab_resume_end",
    "collab_waiting_end", "compaction", "compaction_summary", "context_compacted",
    "context_compaction", "deprecation_notice", "dynamic_tool_call_request",
    "dynamic_tool_call_response", "entered_review_mode", "error", "exec_command_output_delta",
    "exited_review_mode", "ghost_snapshot", "guardian_assessment", "hook_completed",
    "hook_started", "image_generation_call", "image_generation_end",
    "inter_agent_communication_metadata", "item_started", "mcp_tool_call_begin",
    "patch_apply_begin", "plan_update", "reasoning", "session_configured", "state", "stream_error",
    "thread_goal_updated", "thread_name_updated", "thread_settings_applied", "token_count",
    "token_usage_record", "tool_search_call", "tool_search_output", "turn_diff", "undo_started",
    "view_image_tool_call", "warning", "web_search_begin", "web_search_end", "world_state",
    # Rolling back drops turns from the model's memory, and leaves the files as they are.
    "thread_rolled_back",
    "CollabAgentToolCall", "ContextCompaction", "DynamicToolCall", "EnteredReviewMode",
    "ExitedReviewMode", "HookPrompt", "ImageGeneration", "ImageView", "Plan", "Reasoning", "Sleep",
    "WebSearch",
})  # fmt: skip

SHELLS = frozenset({"exec_command", "shell", "shell_command", "container.exec", "local_shell"})
AGENT_TOOLS = frozenset({
    "assign_task", "close_agent", "followup_task", "list_agents", "resume_agent", "send_input",
    "send_message", "wait", "wait_agent",
})  # fmt: skip
# Their results are the agent's own prose, or the client's housekeeping.
NO_EVIDENCE = frozenset({
    "create_goal", "get_goal", "request_permissions", "request_user_input", "tool_search",
    "update_goal", "update_plan",
})  # fmt: skip

# What the client says to the model in the person's name.
INJECTED = regex(r"\s*(<[a-z]+[_ ][a-z_ ]+[ >=]|<skill>|# AGENTS\.md|Warning: )")
