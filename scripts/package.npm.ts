/** Completes dist for `npm pack` and for installing from git. Both serve every platform. */
import { carriedPackages, copyPackage } from './package.natives';
import { bundledPackages, writeNotices } from './package.notices';

for (const path of carriedPackages()) copyPackage('.', path, '.');
writeNotices('.', [...bundledPackages(), ...carriedPackages()]);
