def own_tables_frame(*a): return ""
public_tables_frames = own_tables_frame
