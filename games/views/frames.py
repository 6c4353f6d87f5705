def table_frame(*a): return ""
notice_frame = heartbeat_frame = phrase_frame = table_frame
